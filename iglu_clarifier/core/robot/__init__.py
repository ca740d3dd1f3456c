"""A dialogue in time: perceived poses, a queue of commands and a running build. No ROS."""
