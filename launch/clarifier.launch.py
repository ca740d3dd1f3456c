"""Starts the clarifier, the generator and the ranker."""

from pathlib import Path

from launch import LaunchDescription
from launch.actions import DeclareLaunchArgument, OpaqueFunction
from launch.substitutions import LaunchConfiguration
from launch_ros.actions import Node

ARGUMENTS = {
    "namespace": {"default_value": "", "description": "The namespace of every node and topic."},
    "params_file": {
        "default_value": str(Path(__file__).parents[1] / "config/clarifier.yaml"),
        "description": "The parameters of all three nodes.",
    },
    "device": {
        "default_value": "",
        "description": "auto, cuda or cpu for the generator. Empty leaves it to params_file.",
    },
    "use_sim_time": {
        "default_value": "false",
        "choices": ["true", "false", "True", "False"],
        "description": "Follow /clock.",
    },
}


def nodes(context):
    given = {name: LaunchConfiguration(name).perform(context) for name in ARGUMENTS}
    # launch_ros would only warn, and the robot would then run on the defaults.
    if not Path(given["params_file"]).is_file():
        raise FileNotFoundError(f"params_file {given['params_file']} does not exist")
    overrides = {"use_sim_time": given["use_sim_time"].lower() == "true"}
    if given["device"]:
        overrides["device"] = given["device"]
    return [
        Node(
            package="iglu_clarifier",
            executable=name,
            name=name,
            namespace=given["namespace"] or None,
            parameters=[given["params_file"], overrides],
            output="screen",
        )
        for name in ("clarifier", "generator", "ranker")
    ]


def generate_launch_description():
    declared = [DeclareLaunchArgument(name, **details) for name, details in ARGUMENTS.items()]
    return LaunchDescription([*declared, OpaqueFunction(function=nodes)])
