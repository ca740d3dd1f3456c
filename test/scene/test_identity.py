"""Following objects from one scene to the next."""

from dataclasses import replace

import pytest

from iglu_clarifier import Block
from iglu_clarifier.scene.identity import follow


class Counted(list):
    reads = 0

    def __getitem__(self, index):
        self.reads += 1
        return super().__getitem__(index)


@pytest.mark.parametrize("rise", [0, 1])
@pytest.mark.parametrize("named", [False, True])
def test_the_work_grows_no_faster_than_the_scene(named, rise):
    before = [Block(n % 30, n // 30, 0, "red", id=f"b{n}" if named else None) for n in range(900)]
    blocks = Counted(replace(block, z=rise) for block in before)
    found = follow([block.with_key(key) for key, block in enumerate(before)], blocks)
    assert found == ({n: n for n in range(900)} if named or not rise else {})
    assert blocks.reads <= len(blocks)
