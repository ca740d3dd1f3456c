import pytest

from sim.script import DIALOGUES, play


@pytest.mark.parametrize("name", DIALOGUES)
def test_a_dialogue_ends_with_every_block_in_its_place(table, name):
    play(table, DIALOGUES[name])
