# A detector that publishes visualization_msgs/MarkerArray. Put in its topic.
/**/clarifier:
  ros__parameters:
    blocks.type: markers
    blocks.topic: block_markers
