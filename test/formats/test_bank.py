import pytest

from iglu_clarifier import ClarifierError
from iglu_clarifier.formats.bank import read_bank


@pytest.mark.parametrize(
    "content",
    [
        b'qrel,ClarifyingQuestion\na,"Red, or blue?"\nb,Where?\n',
        b"\xef\xbb\xbfQREL;Clarifying Question\r\n\r\na;Red, or blue?\r\n;\r\nb; Where? \r\n",
        "My bank\nnote\tClarifyingQuestion\tqrel\n\tRed, or blue?\ta\n\tWhere?\tb".encode("utf-16"),
    ],
)
def test_a_bank_reads_the_same_however_it_was_saved(tmp_path, content):
    (tmp_path / "bank.csv").write_bytes(content)
    assert read_bank(tmp_path / "bank.csv") == {"a": "Red, or blue?", "b": "Where?"}


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"id,text\na,Where?", "columns qrel, ClarifyingQuestion"),
        (b"qrel,ClarifyingQuestion\n", "no questions"),
        (b"qrel,ClarifyingQuestion\na,Where?\na,Which?", "line 3: two questions"),
        (b"qrel,ClarifyingQuestion\na,Red, or blue?", "line 2: more cells"),
        (b'qrel,ClarifyingQuestion\na,"Where?\nb,Which?\n', "not valid CSV"),
        (b"qrel,ClarifyingQuestion\na,", "line 2: the question is empty"),
        (b"qrel,ClarifyingQuestion\na,O\xf9?", "line 2: not UTF-8"),
    ],
)
def test_a_bad_bank_names_the_cause(tmp_path, content, cause):
    (tmp_path / "bank.csv").write_bytes(content)
    with pytest.raises(ClarifierError, match=cause):
        read_bank(tmp_path / "bank.csv")
