"""Imports point one way."""

import ast

import pytest
from helpers import ROOT

PACKAGE = ROOT / "iglu_clarifier"
BELOW = {"core", "formats", "models"}
ROS = {"rclpy", "msg", "srv", "action"}
FORBIDDEN_LIBRARIES = {
    "core": {"torch", "numpy", *ROS},
    "formats": {"torch", *ROS},
    "models": ROS,
    "wiring": ROS,
    "replay": ROS,
}
ALLOWED_LAYERS = {
    "core": set(),
    "formats": {"core"},
    "models": {"core", "formats"},
    "wiring": BELOW,
    "nodes": {*BELOW, "wiring"},
    "replay": {*BELOW, "wiring"},
    "doctor": {*BELOW, "wiring", "nodes"},
    "training": BELOW,
    "evaluation": BELOW,
}


def imported_by(layer):
    names = set()
    for path in (PACKAGE / layer).rglob("*.py"):
        for node in ast.walk(ast.parse(path.read_text("utf-8"))):
            if isinstance(node, ast.Import):
                names |= {alias.name for alias in node.names}
            elif isinstance(node, ast.ImportFrom):
                names |= {f"{node.module}.{alias.name}" for alias in node.names}
    return {name.removeprefix("iglu_clarifier.").partition(".")[0] for name in names}


@pytest.mark.parametrize("layer", ALLOWED_LAYERS)
def test_a_layer_imports_only_the_layers_below_it(layer):
    imported = imported_by(layer)
    layers = {*ALLOWED_LAYERS, "cli", "demo", "sim", "clarifier"}
    assert imported & layers <= ALLOWED_LAYERS[layer] | {layer}
    assert not imported & FORBIDDEN_LIBRARIES.get(layer, set())


@pytest.mark.parametrize("layer", ["cli", "demo"])
def test_the_simulation_is_optional(layer):
    assert "sim" not in imported_by(layer)
