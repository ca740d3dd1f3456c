"""Names reach the parser as words that it knows, and come back as they were."""

import pytest

from iglu_clarifier.formats.vocabulary import read_vocabulary
from iglu_clarifier.language.program_text import keywords
from iglu_clarifier.language.slots import fill_slots
from iglu_clarifier.language.version import language_words
from iglu_clarifier.scene.vocabulary import built_in


@pytest.mark.parametrize(
    ("said", "read"),
    [
        ("Put the Gray block on the light blue one.", "Put the grey block on the cyan one."),
        ("remove the violet cubes", "remove the purple blocks"),
        ("the red wooden block", "the red wooden block"),
    ],
)
def test_a_synonym_is_read_as_its_name(said, read):
    assert fill_slots(said, built_in()).text == read


def test_a_sites_own_names_need_no_training(tmp_path):
    (tmp_path / "site.yaml").write_text("colors: {sea green: {}, ochre: {}}\nthings: {gear: {}}")
    slotted = fill_slots(
        "put the ochre gear on the sea green block", read_vocabulary(tmp_path / "site.yaml")
    )
    _, _, one, thing, _, _, other, _ = slotted.text.split()
    assert {one, thing, other} <= set(language_words())
    restored = slotted.restore(f"move the {one} {thing} to above the {other}")
    assert restored == "move the ochre gear to above the sea_green"


def test_the_parser_can_write_every_word_of_the_grammar():
    assert set(keywords()) - set(language_words()) == set()
