# An SO-101 on so101-ros-physical-ai's follower_split.launch.py, for cubes of 25 mm.
# ros2_so_arm100 has no /follower, its controller is joint_trajectory_controller, and its
# joints' names end in _joint.
# docs/arm.md explains each parameter. Your own params_file overrides these.

/**/arm:
  ros__parameters:
    joints: [shoulder_pan, shoulder_lift, elbow_flex, wrist_flex, wrist_roll]
    home: [1.2, -0.6, 0.4, 1.3, 0.0]
    trajectory_action: follower/arm_trajectory_controller/follow_joint_trajectory
    description_topic: follower/robot_description
    joint_topics: [follower/joint_states]
    speed: 0.15
    padding: 0.006
    # Its servos sag and have play.
    tolerance: 0.008
    tool.type: gripper
    tool.name: follower/gripper_controller/gripper_cmd
    tool.link: gripper_frame_link
    tool.joint: gripper
    tool.open: 0.7
    tool.closed: -0.16
    tool.effort: 2.0
    # Closing fully on an object would overload the servo.
    tool.squeeze: 0.015

/**/camera:
  ros__parameters:
    description_topic: follower/robot_description
    joint_topics: [follower/joint_states]

/**/clarifier:
  ros__parameters:
    stock: table
    gripper: fingers
    clearance: 0.025
    # The table lies in front of the arm, which stands on it. The speaker faces the arm.
    grid.frame_id: base_link
    grid.origin: [0.2, 0.0, 0.0]
    grid.yaw: 1.5708
    grid.cell_size: 0.025
    grid.size: [11, 6, 3]
    robot_facing: south
