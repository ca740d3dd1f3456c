"""Records what the clarifier hears, sees and decides, for `iglu-clarifier replay`."""

from pathlib import Path

from launch import LaunchDescription
from launch.actions import DeclareLaunchArgument, ExecuteProcess, OpaqueFunction
from launch.substitutions import LaunchConfiguration

ARGUMENTS = {
    "bag": {"description": "The folder to create."},
    "namespace": {"default_value": "", "description": "The clarifier's namespace."},
    "params_file": {
        "default_value": str(Path(__file__).parents[1] / "config/clarifier.yaml"),
        "description": "The clarifier's parameters, which name its topics.",
    },
}


def recorder(context):
    given = {name: LaunchConfiguration(name).perform(context) for name in ARGUMENTS}
    # `ros2 launch` runs on the system's Python. The first on the PATH has the package's libraries.
    command = ["python3", "-m", "iglu_clarifier.replay.recording", "record"]
    command += [[given[name]] for name in ("bag", "params_file", "namespace")]
    return [ExecuteProcess(cmd=command, output="screen")]


def generate_launch_description():
    declared = [DeclareLaunchArgument(name, **details) for name, details in ARGUMENTS.items()]
    return LaunchDescription([*declared, OpaqueFunction(function=recorder)])
