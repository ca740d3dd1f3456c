# A detector that publishes vision_msgs/Detection3DArray. Put in its topic and its classes.
/**/clarifier:
  ros__parameters:
    blocks.type: detections
    blocks.topic: detections
    blocks.classes: ["0=blue", "1=yellow", "2=green", "3=orange", "4=purple", "5=red"]
