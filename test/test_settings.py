"""One declaration gives the argument, the flag, the parameter and the line of YAML."""

import runpy
from inspect import signature

import pytest
from helpers import ROOT

from iglu_clarifier import Clarifier, ClarifierError
from iglu_clarifier.cli.arguments import argument_parser
from iglu_clarifier.formats.parameter_file import read_parameters
from iglu_clarifier.settings import NODES, Settings, Speech

CONFIG = ROOT / "config/clarifier.yaml"


@pytest.mark.parametrize(
    ("path", "writer"), [(CONFIG, "config_text"), (ROOT / "docs/language.md", "language_page")]
)
def test_a_generated_file_is_what_make_config_writes(path, writer):
    assert path.read_text() == runpy.run_path(ROOT / "scripts/write_config.py")[writer]()


@pytest.mark.parametrize("node", NODES)
def test_the_config_file_changes_no_default(node):
    assert read_parameters(CONFIG, node) == read_parameters(None, node)


@pytest.mark.parametrize("command", [["ask", "go"], ["chat"], ["batch", "-"], ["replay", "bag"]])
def test_each_argument_is_a_flag_and_a_parameter(command):
    names = set(signature(Clarifier).parameters)
    assert names <= set(vars(argument_parser().parse_args(command)))
    assert names <= {name for specs in NODES.values() for name in specs}


def test_an_empty_parameter_stands_for_none():
    assert Settings.of({"bank": "", "max_miss_rate": 0.0}) == Settings()
    assert Speech.of({"speech.join_window": 2.0}).join_window == 2.0


def test_a_bad_choice_lists_the_good_ones():
    with pytest.raises(ClarifierError, match="mode is 'fast'; choose from grounded, paper"):
        Clarifier(mode="fast")


@pytest.mark.parametrize("node", ["arm", "camera"])
def test_a_devices_page_has_its_parameters(node):
    page = (ROOT / f"docs/{node}.md").read_text()
    assert "| `mount.rpy` |" in page
    assert page == runpy.run_path(ROOT / "scripts/write_config.py")["with_parameters"](page, node)
