# Every parameter of the three nodes, at its default. They are read when a node is configured.

/**/clarifier:
  ros__parameters:
    # Configure and activate at start-up.
    autostart: true
    # The frame of the block poses and of the plan.
    grid.frame_id: world
    # The underside of cell (0, 0, 0), in metres.
    grid.origin: [0.0, 0.0, 0.0]
    # The grid's turn about z, in radians.
    grid.yaw: 0.0
    # The side of a cell, in metres.
    grid.cell_size: 0.05
    # Cells along x, y and z, each 1 to 101.
    grid.size: [11, 11, 9]
    # grounded, or paper for the published method.
    mode: grounded
    # Ask unless there is a plan. The paper's mode ignores it.
    require_plan: true
    # Where the speaker looks: north, east, south or west.
    facing: north
    # Question plans that would leave a block unsupported.
    gravity: false
    # The share of unclear commands that may pass; 0 takes the calibration's.
    max_miss_rate: 0.0
    # A calibration file; empty takes the shipped one.
    calibration: ""
    # Questions about one command before starting afresh.
    max_questions: 5
    # Speak only questions from the ranker's bank.
    bank_only: false
    # Bank questions that go with a question; 0 ranks none.
    ranking_size: 5
    # Commands that may wait; more are refused.
    max_queue: 10
    # Seconds until a scene is stale; 0 for never.
    max_scene_age: 2.0
    # Seconds for the generator.
    model_timeout: 10.0
    # Seconds for the ranker.
    ranker_timeout: 1.0
    # Seconds for an answer.
    answer_timeout: 30.0
    # Seconds to accept a goal.
    accept_timeout: 5.0
    # Seconds to finish a goal.
    build_timeout: 600.0

/**/generator:
  ros__parameters:
    # Configure and activate at start-up.
    autostart: true
    # auto, torch, ctranslate2 or onnxruntime.
    runtime: auto
    # CPU threads for the model; 0 takes the cores, up to four.
    threads: 0
    # auto, cuda or cpu.
    device: auto
    # The generator adapter's folder; empty takes the shipped one.
    generator: ""
    # The parser adapter's folder; empty takes the shipped one.
    parser: ""

/**/ranker:
  ros__parameters:
    # Configure and activate at start-up.
    autostart: true
    # auto, torch, ctranslate2 or onnxruntime.
    runtime: auto
    # CPU threads for the model; 0 takes the cores, up to four.
    threads: 0
    # A CSV file with qrel and ClarifyingQuestion; empty takes the shipped one.
    bank: ""
    # A sentence-transformers model's name or folder.
    encoder: sentence-transformers/all-MiniLM-L6-v2
