"""Plays a bag's inputs into the three nodes, with a stand-in for the robot."""

from pathlib import Path

from launch import LaunchDescription
from launch.actions import (
    DeclareLaunchArgument,
    ExecuteProcess,
    IncludeLaunchDescription,
    OpaqueFunction,
    SetEnvironmentVariable,
    UnsetEnvironmentVariable,
)
from launch.substitutions import LaunchConfiguration
from launch_ros.actions import Node

ARGUMENTS = {
    "bag": {"description": "The bag to play."},
    "namespace": {"default_value": "", "description": "The namespace that it was recorded in."},
    "params_file": {
        "default_value": str(Path(__file__).parents[1] / "config/clarifier.yaml"),
        "description": "The parameters of all three nodes.",
    },
    "loop": {"default_value": "false", "choices": ["true", "false"], "description": "Repeat it."},
    "delay": {"default_value": "15", "description": "Seconds for the models to load first."},
    "domain_id": {
        "default_value": "77",
        "description": "A ROS domain with no robot on it, since the bag's commands become goals.",
    },
}


def playback(context):
    given = {name: LaunchConfiguration(name).perform(context) for name in ARGUMENTS}
    # `ros2 launch` runs on the system's Python. The first on the PATH has the package's libraries.
    command = ["python3", "-m", "iglu_clarifier.replay.recording", "play"]
    command += [[given[name]] for name in ("bag", "params_file", "namespace", "delay", "loop")]
    return [
        SetEnvironmentVariable("ROS_DOMAIN_ID", given["domain_id"]),
        SetEnvironmentVariable("ROS_AUTOMATIC_DISCOVERY_RANGE", "LOCALHOST"),
        # Humble knows only this one.
        SetEnvironmentVariable("ROS_LOCALHOST_ONLY", "1"),
        UnsetEnvironmentVariable("ROS_STATIC_PEERS"),
        UnsetEnvironmentVariable("ROS_DISCOVERY_SERVER"),
        IncludeLaunchDescription(
            str(Path(__file__).with_name("clarifier.launch.py")),
            launch_arguments={"use_sim_time": "true"}.items(),
        ),
        Node(
            package="iglu_clarifier",
            executable="execute_server",
            namespace=given["namespace"] or None,
        ),
        ExecuteProcess(cmd=command, output="screen"),
    ]


def generate_launch_description():
    declared = [DeclareLaunchArgument(name, **details) for name, details in ARGUMENTS.items()]
    return LaunchDescription([*declared, OpaqueFunction(function=playback)])
