"""Grasps, motions and their checks, for any arm with a URDF. No ROS."""
