rosbag2_bagfile_information:
  compression_format: ''
  compression_mode: ''
  custom_data: null
  duration:
    nanoseconds: 15900000000
  files:
  - duration:
      nanoseconds: 15900000000
    message_count: 167
    path: bag.mcap
    starting_time:
      nanoseconds_since_epoch: 1000000000000
  message_count: 167
  relative_file_paths:
  - bag.mcap
  ros_distro: rosbags
  starting_time:
    nanoseconds_since_epoch: 1000000000000
  storage_identifier: mcap
  topics_with_message_count:
  - message_count: 160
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
  version: 8
