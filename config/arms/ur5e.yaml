# A UR5e on ur_robot_driver, with a Robotiq 2F-85 on ros2_robotiq_gripper, in one description.
# docs/arm.md explains each parameter. Your own params_file overrides these.

/**/arm:
  ros__parameters:
    joints: [shoulder_pan_joint, shoulder_lift_joint, elbow_joint, wrist_1_joint, wrist_2_joint, wrist_3_joint]
    home: [-1.2, -1.8, 1.6, -1.37, -1.5708, 0.0]
    # From Lyrical on, the controller is joint_trajectory_controller.
    trajectory_action: scaled_joint_trajectory_controller/follow_joint_trajectory
    # Its action is GripperCommand on Humble, and ParallelGripperCommand in later releases.
    tool.type: gripper
    tool.name: robotiq_gripper_controller/gripper_cmd
    tool.link: robotiq_85_base_link
    tool.joint: robotiq_85_left_knuckle_joint
    tool.open: 0.0
    tool.closed: 0.79
    tool.effort: 40.0

/**/clarifier:
  ros__parameters:
    stock: table
    gripper: fingers
    clearance: 0.035
    # The table lies in front of the arm, which stands on it. The speaker faces the arm.
    grid.frame_id: base_link
    grid.origin: [0.5, 0.0, 0.0]
    grid.yaw: 1.5708
    grid.cell_size: 0.05
    grid.size: [11, 9, 7]
    robot_facing: south
