# apriltag_ros, which gives each tag a tf frame. Put in your tags, and half your blocks' side.
/**/clarifier:
  ros__parameters:
    blocks.type: tags
    blocks.topic: /tf
    blocks.classes: ["tag36h11:0=red", "tag36h11:1=blue", "tag36h11:2=green"]
    # From the tag into the block, whichever way the tag's own z axis points.
    blocks.offset: [0.0, 0.0, -0.025]
    # With every tag covered there is only silence, so trust a scene briefly.
    max_scene_age: 1.0
