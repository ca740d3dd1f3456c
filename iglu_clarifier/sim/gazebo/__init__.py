"""Installing Gazebo and talking to it. Nothing here knows about blocks or ROS."""
