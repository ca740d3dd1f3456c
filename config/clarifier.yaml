# Every parameter of the three nodes, at its default. They are read when a node is configured.
# An empty file name takes what ships with the package. `make config` writes this file.

/**/clarifier:
  ros__parameters:
    # Configure and activate at start-up.
    autostart: true
    # The frame of the grid and of the plan.
    grid.frame_id: "world"
    # The underside of cell (0, 0, 0), in metres.
    grid.origin: [0.0, 0.0, 0.0]
    # The grid's turn about z, in radians.
    grid.yaw: 0.0
    # The side of a cell, in metres.
    grid.cell_size: 0.05
    # Cells along x, y and z, each 1 to 101.
    grid.size: [11, 11, 9]
    # Where the detector publishes.
    blocks.topic: "blocks"
    # The kind of detector; docs/perception.md lists them.
    blocks.type: "blocks"
    # What each class or tag stands for, as in '3=red' or '4=white bowl'.
    blocks.classes: [""]
    # Detections that score less are left out.
    blocks.min_score: 0.5
    # Where a detection's position is; auto takes a result's pose unless it is zero. One of: auto,
    # bbox, pose.
    blocks.position: "auto"
    # Which point of an object the detector gives; surface is the one that faces the camera. One of:
    # center, surface, top.
    blocks.point: "center"
    # From a detected pose to the centre, in metres along that pose's axes.
    blocks.offset: [0.0, 0.0, 0.0]
    # The detector's y points against its frame's.
    blocks.flip_y: false
    # What names a marker; auto takes its colour unless its text names one. One of: auto, text.
    blocks.marker_class: "auto"
    # Whether objects snap to cells or keep their poses; auto is exact with stock: table. One of:
    # auto, cells, exact.
    blocks.poses: "auto"
    # Seconds that a change must last; 0 filters nothing.
    blocks.settle_time: 0.3
    # Frames that must show it.
    blocks.settle_frames: 4
    # Keep unseen blocks under seen ones.
    blocks.remember_hidden: true
    # Seconds for which a block that vanishes is shown and waited for; 0 takes it for gone.
    blocks.memory: 10.0
    # The recogniser; docs/speech.md lists them.
    speech.input: "string"
    # Its topic or action; empty takes the stack's usual one.
    speech.input_name: ""
    # The synthesiser; docs/speech.md lists them.
    speech.output: "string"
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
    # paper is the published method, with no plans. One of: grounded, paper.
    mode: "grounded"
    # Ask unless there is a plan. On, except in paper mode, which has none.
    require_plan: true
    # Where the speaker looks. One of: north, east, south, west.
    facing: "north"
    # Question plans that would leave a block unsupported. On, except in IGLU's world files.
    gravity: true
    # When a plan is read back first. One of: doubt, always, never.
    confirm: "doubt"
    # Where new blocks come from: a supply, or the table itself. One of: feeder, table.
    stock: "feeder"
    # A site's own colours, things and figures.
    vocabulary: ""
    # The robot's tool. In metres, it decides what room a pick and a place need. One of: fingers,
    # suction.
    gripper: "fingers"
    # Metres left for the fingers between neighbours, where objects have true poses.
    clearance: 0.015
    # Where the robot looks, for "your left"; speaker is the same way as facing. One of: speaker,
    # north, east, south, west.
    robot_facing: "speaker"
    # The share of unclear commands that may pass. Unset, or 0 on a node, is the calibration's.
    max_miss_rate: 0.0
    # Speak only questions from the bank.
    bank_only: false
    # Seconds that it may take over one utterance.
    llm_timeout: 15.0
    # A calibration of your own.
    calibration: ""
    # Append each turn to this file, with what people said.
    log: ""
    # Questions about one command before starting afresh.
    max_questions: 5
    # Bank questions that go with a question; 0 ranks none.
    ranking_size: 5
    # Commands that may wait; more are refused.
    max_queue: 10
    # Seconds until a scene is stale; 0 for never.
    max_scene_age: 2.0
    # Seconds for the reader or the generator.
    model_timeout: 10.0
    # Seconds for the ranker.
    ranker_timeout: 1.0
    # Seconds for an answer.
    answer_timeout: 30.0
    # Seconds to accept a goal.
    accept_timeout: 5.0
    # Seconds to finish a goal.
    build_timeout: 600.0
    # Seconds for blocks to rest, or to show.
    settle_timeout: 5.0
    # Seconds until a cancelled goal that goes on is reported.
    stop_timeout: 3.0
    # Seconds until a standing /clock is reported; 0 for never.
    clock_timeout: 5.0
    # The name of the robot's Execute action.
    execute_action: "execute"
    # Say what the robot is about to do as it starts.
    announce: false

/**/generator:
  ros__parameters:
    # Configure and activate at start-up.
    autostart: true
    # What runs the models. One of: auto, torch, ctranslate2, onnxruntime.
    runtime: "auto"
    # Where BART runs. One of: auto, cuda, cpu.
    device: "auto"
    # CPU threads; 0 takes the cores, up to four.
    threads: 0
    # A generator adapter of your own.
    generator: ""
    # A parser adapter of your own.
    parser: ""
    # An OpenAI-compatible endpoint, such as http://localhost:11434/v1, for doubtful words.
    llm_url: ""
    # The model there.
    llm_model: ""

/**/ranker:
  ros__parameters:
    # Configure and activate at start-up.
    autostart: true
    # What runs the models. One of: auto, torch, ctranslate2, onnxruntime.
    runtime: "auto"
    # CPU threads; 0 takes the cores, up to four.
    threads: 0
    # Questions to rank: qrel and ClarifyingQuestion.
    bank: ""
    # The ranker's sentence encoder: a hub name or a folder.
    encoder: "sentence-transformers/all-MiniLM-L6-v2"
