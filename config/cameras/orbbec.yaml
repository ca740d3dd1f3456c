# An Orbbec on OrbbecSDK_ROS2: ros2 launch orbbec_camera MODEL.launch.py depth_registration:=true
# `iglu-clarifier calibrate --camera orbbec` measures the rest.

/**/camera:
  ros__parameters:
    color_topic: /camera/color/image_raw
    # Registered or not, depth has this topic. Only its frame tells.
    depth_topic: /camera/depth/image_raw
    info_topic: /camera/color/camera_info

/**/clarifier:
  ros__parameters:
    stock: table
    blocks.type: camera
    blocks.topic: objects
