"""Starts the clarifier, the generator and the ranker, and an arm, a camera or the console."""

import atexit
from pathlib import Path
from tempfile import NamedTemporaryFile

import yaml
from launch import LaunchDescription
from launch.actions import DeclareLaunchArgument, OpaqueFunction
from launch.substitutions import LaunchConfiguration
from launch_ros.actions import Node

CONFIG = Path(__file__).parents[1] / "config"
DEVICES = ("arm", "camera")
ARGUMENTS = {
    "namespace": {"default_value": "", "description": "The namespace of every node and topic."},
    "params_file": {
        "default_value": str(CONFIG / "clarifier.yaml"),
        "description": "The parameters of all the nodes. Your own file overrides the presets.",
    },
    "arm": {
        "default_value": "",
        "description": "Start the arm node with a preset of config/arms, or a file.",
    },
    "camera": {
        "default_value": "",
        "description": "Start the camera node with a preset of config/cameras, or a file.",
    },
    "device": {
        "default_value": "",
        "description": "auto, cuda or cpu for the generator. Empty leaves it to params_file.",
    },
    "use_sim_time": {
        "default_value": "",
        "choices": ["", "true", "false", "True", "False"],
        "description": "Follow /clock. Empty leaves it to params_file.",
    },
    "console": {
        "default_value": "false",
        "choices": ["true", "false", "True", "False"],
        "description": "Serve the console's page, and print its address.",
    },
}


def overriding_file(values):
    """rcl merges sections of one name, where the first of them stands. So a `/**` of ours could
    lose to a later section of the user's file, and this is a name for all nodes that is not used.
    """
    if "use_sim_time" in values:
        values = values | {"use_sim_time": values["use_sim_time"].lower() == "true"}
    with NamedTemporaryFile("w", prefix="launch_params_", delete=False) as file:
        yaml.safe_dump({"/**/**/*": {"ros__parameters": values}}, file)
    atexit.register(Path(file.name).unlink, missing_ok=True)
    return file.name


def preset(device, name):
    known = {path.stem: path for path in sorted(CONFIG.glob(f"{device}s/*.yaml"))}
    if not (path := known.get(name.lower(), Path(name))).is_file():
        raise FileNotFoundError(f"{device} is {name!r}; give a file or one of {', '.join(known)}")
    return str(path)


def nodes(context):
    given = {name: LaunchConfiguration(name).perform(context) for name in ARGUMENTS}
    # launch_ros would only warn, and the robot would then run on the defaults.
    if not Path(given["params_file"]).is_file():
        raise FileNotFoundError(f"params_file {given['params_file']} does not exist")
    overrides = {name: given[name] for name in ("use_sim_time", "device") if given[name]}
    devices = [device for device in DEVICES if given[device]]
    # The shipped file names every default, which would undo a preset.
    is_shipped = Path(given["params_file"]).resolve() == (CONFIG / "clarifier.yaml").resolve()
    files = [preset(device, given[device]) for device in devices]
    files += [] if is_shipped and devices else [given["params_file"]]
    files += [overriding_file(overrides)] if overrides else []
    console = ["console"] if given["console"].lower() == "true" else []
    return [
        Node(
            package="iglu_clarifier",
            executable=name,
            name=name,
            namespace=given["namespace"] or None,
            parameters=files,
            output="screen",
        )
        for name in ("clarifier", "generator", "ranker", *devices, *console)
    ]


def generate_launch_description():
    declared = [DeclareLaunchArgument(name, **details) for name, details in ARGUMENTS.items()]
    return LaunchDescription([*declared, OpaqueFunction(function=nodes)])
