"""The three ROS 2 nodes. Each is a thin shell around the core or a model."""
