# A RealSense on realsense-ros: ros2 launch realsense2_camera rs_launch.py align_depth.enable:=true
# `iglu-clarifier calibrate --camera realsense` measures the rest.

/**/camera:
  ros__parameters:
    color_topic: /camera/camera/color/image_raw
    depth_topic: /camera/camera/aligned_depth_to_color/image_raw
    info_topic: /camera/camera/color/camera_info

/**/clarifier:
  ros__parameters:
    stock: table
    blocks.type: camera
    blocks.topic: objects
