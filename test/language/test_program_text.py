"""Program text and its one spelling."""

import pytest
from planning.strategies import TABLE_PROGRAMS

from iglu_clarifier.errors import InputError
from iglu_clarifier.formats.vocabulary import read_vocabulary
from iglu_clarifier.language.program_text import read_program


@pytest.mark.parametrize(
    "text",
    [
        "face south ; place tower 3 ? above the leftmost red ; remove the green column",
        "place wall 3 by 2 red at back left corner going east by up",
        "place enough matching at ground 2 cells east of it until level the top red",
        "remove the red touching ( the blue ) in north edge",
        "move all second top not ground red blue line sized 3 by ?",
        "remove the red namely the eastern",
        "answer tower 3 blocks blue at southwest corner going up pick the eastern",
        "instead yellow",
        "none",
        "unknown",
        "cancel",
        "stop",
    ],
)
def test_a_canonical_text_is_spelled_back(text):
    assert str(read_program(text)) == text


@pytest.mark.parametrize(
    "text",
    [
        "",
        "place 1 chartreuse at center",
        "remove",
        f"remove {'9' * 13}",
        "remove all" + " red" * 400,
    ],
)
def test_other_text_is_an_input_error(text):
    with pytest.raises(InputError):
        read_program(text)


def test_the_third_versions_programs_have_one_spelling():
    assert [read_program(str(program)) for program in TABLE_PROGRAMS] == TABLE_PROGRAMS


def test_a_sites_name_that_a_later_version_took_keeps_its_meaning(tmp_path):
    (tmp_path / "site.yaml").write_text('figures: {bridge: {pictures: ["###/#.#"]}}')
    program = read_program(
        "place figure bridge ? red at center", read_vocabulary(tmp_path / "site.yaml")
    )
    assert program.steps[0].figure == "bridge"
