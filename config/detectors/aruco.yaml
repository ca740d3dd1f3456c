# ros_aruco_opencv with publish_tf, which gives each tag a tf frame.
# Put in your tags, and half your blocks' side.
/**/clarifier:
  ros__parameters:
    blocks.type: tags
    blocks.topic: /tf
    blocks.classes: ["marker_0=red", "marker_1=blue", "marker_2=green"]
    # From the tag into the block, whichever way the tag's own z axis points.
    blocks.offset: [0.0, 0.0, -0.025]
    # With every tag covered there is only silence, so trust a scene briefly.
    max_scene_age: 1.0
