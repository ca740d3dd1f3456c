from contextlib import closing

import pytest

from console.samples import PlayedTable
from iglu_clarifier.console.server import serving
from iglu_clarifier.settings import Serving


@pytest.fixture
def table():
    with closing(PlayedTable()) as played:
        yield played


@pytest.fixture
def address(table):
    with serving(table, table, Serving(port=0)) as served:
        yield served
