# Every parameter of the three nodes, at its default. They are read when a node is configured.

/**/clarifier:
  ros__parameters:
    # Configure and activate at start-up.
    autostart: true
    # The frame of the grid and of the plan.
    grid.frame_id: world
    # The underside of cell (0, 0, 0), in metres.
    grid.origin: [0.0, 0.0, 0.0]
    # The grid's turn about z, in radians.
    grid.yaw: 0.0
    # The side of a cell, in metres.
    grid.cell_size: 0.05
    # Cells along x, y and z, each 1 to 101.
    grid.size: [11, 11, 9]
    # Where the detector publishes.
    blocks.topic: blocks
    # blocks (BlockArray), detections (Detection3DArray) or markers.
    blocks.type: blocks
    # The colour of each class of detection, as in '3=red'.
    blocks.classes: [""]
    # Detections that score less are left out.
    blocks.min_score: 0.5
    # bbox, pose, or auto: a result's pose unless it is zero.
    blocks.position: auto
    # Seconds that a change must last; 0 filters nothing.
    blocks.settle_time: 0.3
    # Frames that must show it.
    blocks.settle_frames: 4
    # Keep unseen blocks under seen ones.
    blocks.remember_hidden: true
    # string, whisper_stream, whisper_action, ros4hri or rai.
    speech.input: string
    # Its topic or action; empty takes the stack's usual one.
    speech.input_name: ""
    # string, piper, ros4hri, pal_tts or rai.
    speech.output: string
    # Its topic or action; empty takes the stack's usual one.
    speech.output_name: ""
    # Seconds to wait for the rest of any sentence.
    speech.join_window: 0.0
    # Seconds in which the same words are a repeat.
    speech.repeat_window: 1.0
    # Seconds after speaking in which any run of the robot's words is an echo; 0 for none.
    speech.echo_guard: 0.0
    # Transcripts with a lower confidence are dropped.
    speech.min_confidence: 0.5
    # If set, a command must open with it.
    speech.wake_word: ""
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
    # Seconds for blocks to rest.
    settle_timeout: 5.0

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
