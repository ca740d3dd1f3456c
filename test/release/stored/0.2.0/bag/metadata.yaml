rosbag2_bagfile_information:
  compression_format: ''
  compression_mode: ''
  custom_data: null
  duration:
    nanoseconds: 10153880315
  files:
  - duration:
      nanoseconds: 10153880315
    message_count: 92
    path: bag.mcap
    starting_time:
      nanoseconds_since_epoch: 1798675275935360881
  message_count: 92
  relative_file_paths:
  - bag.mcap
  ros_distro: rosbags
  starting_time:
    nanoseconds_since_epoch: 1798675275935360881
  storage_identifier: mcap
  topics_with_message_count:
  - message_count: 7
    topic_metadata:
      name: /scene
      offered_qos_profiles: ''
      serialization_format: cdr
      type: iglu_clarifier/msg/Scene
      type_description_hash: 
        RIHS01_219c9bf285322d3d605b3a6bbe678b1dd79e7bb91afa995fa883b05e733bf8e3
  - message_count: 57
    topic_metadata:
      name: /blocks
      offered_qos_profiles: ''
      serialization_format: cdr
      type: iglu_clarifier/msg/BlockArray
      type_description_hash: 
        RIHS01_04baf8ba295da7bb2aa1d9632b0e8a6e4d7dfb00b869476e47f480d6d4617d2b
  - message_count: 7
    topic_metadata:
      name: /command
      offered_qos_profiles: ''
      serialization_format: cdr
      type: std_msgs/msg/String
      type_description_hash: 
        RIHS01_df668c740482bbd48fb39d76a70dfd4bd59db1288021743503259e948f6b1a18
  - message_count: 2
    topic_metadata:
      name: /prompt
      offered_qos_profiles: ''
      serialization_format: cdr
      type: iglu_clarifier/msg/Prompt
      type_description_hash: 
        RIHS01_1e014eb4665802fa780608633e39dcfe59f89857627cbe79404696a8f04c848e
  - message_count: 7
    topic_metadata:
      name: /say
      offered_qos_profiles: ''
      serialization_format: cdr
      type: std_msgs/msg/String
      type_description_hash: 
        RIHS01_df668c740482bbd48fb39d76a70dfd4bd59db1288021743503259e948f6b1a18
  - message_count: 7
    topic_metadata:
      name: /verdict
      offered_qos_profiles: ''
      serialization_format: cdr
      type: iglu_clarifier/msg/Verdict
      type_description_hash: 
        RIHS01_08086687c438ca8961fc5c0c80a27d882fbd37a8a58dd2433cf09ece7708b5af
  - message_count: 2
    topic_metadata:
      name: /question
      offered_qos_profiles: ''
      serialization_format: cdr
      type: iglu_clarifier/msg/Question
      type_description_hash: 
        RIHS01_c4ad799b35b3cbf70ba7480f5064f4e4e3bb2653ac31ea1d410ad33192b7e7f9
  - message_count: 3
    topic_metadata:
      name: /outcome
      offered_qos_profiles: ''
      serialization_format: cdr
      type: iglu_clarifier/msg/Outcome
      type_description_hash: 
        RIHS01_35534b752f48dd14b1a2e9af6b59efddd44a50d18375e379b54abdd84df14f9b
  version: 8
