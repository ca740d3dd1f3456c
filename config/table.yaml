# Start here for a real table: objects lie anywhere, and the robot moves only what is there.
# Parameters that are not named keep the defaults shown in clarifier.yaml.
# `iglu-clarifier doctor --params-file table.yaml` checks it against what the camera sees.

/**/clarifier:
  ros__parameters:
    stock: table
    # Or suction, which needs room only overhead.
    gripper: fingers
    # The speaker looks along the grid's y axis, and the robot faces them across the table.
    facing: north
    robot_facing: south

    # The part of the table in reach: its middle in this frame, and its extent in blocks.
    grid.frame_id: world
    grid.origin: [0.0, 0.0, 0.0]
    grid.yaw: 0.0
    # The side of a block, in metres.
    grid.cell_size: 0.05
    grid.size: [11, 11, 9]

    # Put in the lines for your detector from the detectors folder.
    blocks.type: blocks
    blocks.topic: blocks
    # Hands rest on tables, so a block that vanishes is waited for.
    blocks.memory: 30.0

    # Your own colours and things, with their sizes.
    # vocabulary: /path/to/vocabulary.yaml
