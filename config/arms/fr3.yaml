# A Franka FR3 with its hand, on franka_ros2 with franka_fr3_moveit_config's controller.
# docs/arm.md explains each parameter. Your own params_file overrides these.

/**/arm:
  ros__parameters:
    joints: [fr3_joint1, fr3_joint2, fr3_joint3, fr3_joint4, fr3_joint5, fr3_joint6, fr3_joint7]
    home: [-1.1, -0.5, 0.0, -2.2, 0.0, 1.7, 0.0]
    trajectory_action: fr3_arm_controller/follow_joint_trajectory
    # Some of its launch files leave the fingers out of joint_states.
    joint_topics: [joint_states, franka_gripper/joint_states]
    tool.type: gripper_command
    tool.name: franka_gripper/gripper_action
    tool.link: fr3_hand_tcp
    # Half the width, in metres.
    tool.joint: fr3_finger_joint1
    tool.open: 0.0395
    tool.closed: 0.0
    tool.effort: 20.0
    # Its grasp fails unless it ends within 5 mm of the width that was asked for.
    tool.squeeze: 0.0

/**/camera:
  ros__parameters:
    joint_topics: [joint_states, franka_gripper/joint_states]

/**/clarifier:
  ros__parameters:
    stock: table
    gripper: fingers
    clearance: 0.025
    # The table lies in front of the arm, which stands on it. The speaker faces the arm.
    grid.frame_id: fr3_link0
    grid.origin: [0.5, 0.0, 0.0]
    grid.yaw: 1.5708
    grid.cell_size: 0.05
    grid.size: [11, 9, 7]
    robot_facing: south
