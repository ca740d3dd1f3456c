"""The ROS-free install. setup.cfg has the metadata; colcon builds with CMakeLists.txt."""

from setuptools import setup

setup()
