"""The whole chain: words, rendered images, the camera node and the arm."""

import pytest

from sim.table_script import DIALOGUES, play


@pytest.mark.parametrize("name", DIALOGUES)
def test_each_line_leaves_every_piece_in_its_place(filmed, name):
    play(filmed, DIALOGUES[name])
