import csv
import json

import pytest

from iglu_clarifier.errors import InputError
from iglu_clarifier.research.evaluation.rating import rating_tables, write_rating_sheet
from iglu_clarifier.research.evaluation.rating.key import DATA, key_path
from iglu_clarifier.research.evaluation.results import GROUNDED, PAPER
from research.evaluation.samples import asks, clear, evaluation_of, executes, unclear

EVALUATION = evaluation_of(
    [unclear("Add one.", "D1?"), unclear("Add a café.", "D2?"), clear()],
    [asks("G1?"), asks("Both?"), asks("Needless?")],
    [executes(draft="Unspoken?"), asks("Both?"), executes()],
)


@pytest.fixture
def folder(tmp_path):
    write_rating_sheet(EVALUATION, tmp_path / "sheet")
    return tmp_path / "sheet"


def rows_of(folder):
    with (folder / "sheet.csv").open(encoding="utf-8-sig", newline="") as stream:
        return list(csv.DictReader(stream))


def filled(folder, name, scores, delimiter=","):
    """`scores` has utility and fluency by question."""
    with (folder / name).open("w", encoding="utf-8", newline="") as stream:
        writer = csv.writer(stream, delimiter=delimiter)
        writer.writerow(["item", "utility", "fluency"])
        for row in rows_of(folder):
            writer.writerow([row["item"], *scores.get(row["question"], ("", ""))])
    return folder / name


def test_the_sheet_has_each_spoken_question_of_an_unclear_row_once(folder):
    sources = json.loads(key_path(folder).read_text())["sources"]
    found = [(row["question"], sources[row["item"]]) for row in rows_of(folder)]
    in_order = [("G1?", [GROUNDED]), ("D1?", [DATA]), ("Both?", [GROUNDED, PAPER]), ("D2?", [DATA])]
    assert found != in_order and sorted(found) == sorted(in_order)


def test_raters_files_name_no_source(folder):
    for name in ("sheet.html", "sheet.csv"):
        text = (folder / name).read_text(encoding="utf-8")
        assert all(row["item"] in text for row in rows_of(folder))
        assert not any(word in text for word in ("grounded", "paper", "the data"))


def test_the_same_evaluation_gives_the_same_files(folder, tmp_path):
    write_rating_sheet(EVALUATION, tmp_path / "again")
    for path in folder.iterdir():
        assert path.read_bytes() == (tmp_path / "again" / path.name).read_bytes()


def test_excel_is_told_the_encoding(folder):
    start = b"\xef\xbb\xbfitem,command,question,utility,fluency\r\n"
    assert (folder / "sheet.csv").read_bytes().startswith(start)


@pytest.mark.parametrize(
    ("text", "cell"),
    [(f"{sign}1", f"'{sign}1") for sign in "=+-@"] + [("\t=1", "'=1"), ("a;=1", "a;'=1")],
)
def test_no_cell_is_a_formula(tmp_path, text, cell):
    write_rating_sheet(evaluation_of([unclear(text, text)], [executes()]), tmp_path)
    [row] = rows_of(tmp_path)
    assert row["command"] == row["question"] == cell


def test_the_raters_folder_does_not_hold_the_key(folder):
    assert sorted(path.name for path in folder.iterdir()) == ["sheet.csv", "sheet.html"]
    assert key_path(folder) == folder.with_name("sheet.key.json")


@pytest.mark.parametrize("name", ["sheet.csv", "sheet.html", "key.json"])
def test_an_existing_sheet_is_left_alone(tmp_path, name):
    (tmp_path / name).write_text("hours of work")
    with pytest.raises(InputError, match="already exists"):
        write_rating_sheet(EVALUATION, tmp_path)
    assert [path.read_text() for path in tmp_path.iterdir()] == ["hours of work"]


def test_no_sheet_is_written_without_questions(tmp_path):
    with pytest.raises(InputError, match="no questions"):
        write_rating_sheet(evaluation_of([clear()], [asks()]), tmp_path)


def test_an_unfilled_sheet_reports_no_rating(folder):
    [table] = rating_tables(folder, [folder / "sheet.csv"])
    assert not table.rows and "No ratings" in str(table)


def test_each_question_counts_once_in_its_sources_means(folder):
    first = filled(folder, "a.csv", {"G1?": (5, ""), "Both?": (2, ""), "D1?": (1, 4)})
    second = filled(folder, "b.csv", {"G1?": (3, "")})
    assert rating_tables(folder, [first, second])[0].rows == [
        ("utility", GROUNDED, "3.00 [2.00, 4.00]", "2", "3"),
        ("utility", PAPER, "2.00", "1", "1"),
        ("utility", DATA, "1.00", "1", "1"),
        ("fluency", GROUNDED, "-", "0", "0"),
        ("fluency", PAPER, "-", "0", "0"),
        ("fluency", DATA, "4.00", "1", "1"),
    ]


def test_agreement_is_weighted_on_the_whole_scale_and_averaged_over_pairs(folder):
    usual = {"G1?": (1, 5), "D1?": (2, 5), "D2?": (5, 5)}
    swapped = usual | {"G1?": (2, 5), "D1?": (1, 5)}
    sheets = [filled(folder, f"{n}.csv", s) for n, s in enumerate((usual, usual, swapped))]
    # One pair has 1, and two have 1 - (2/3) / (52/9). With fives alone it is undefined.
    assert rating_tables(folder, sheets)[1].rows == [
        ("utility", "0.923", "3"),
        ("fluency", "-", "0"),
    ]


@pytest.mark.parametrize("delimiter", ",;\t")
@pytest.mark.parametrize("four", ["4", " 4 ", "4.0", "4,0"])
def test_spreadsheet_spellings_of_a_score_are_read(folder, four, delimiter):
    sheet = filled(folder, "a.csv", {"G1?": (four, "")}, delimiter)
    assert rating_tables(folder, [sheet])[0].rows[0][2] == "4.00"


@pytest.mark.parametrize("score", ["0", "6", "4.5", "-1", "40", "4,000", "good", "nan"])
def test_another_score_is_refused_with_its_line(folder, score):
    sheet = filled(folder, "a.csv", {rows_of(folder)[1]["question"]: (3, score)})
    with pytest.raises(InputError, match=r"a\.csv, line 3: fluency must be"):
        rating_tables(folder, [sheet])


def test_an_unknown_or_repeated_item_is_refused_with_its_line(folder):
    for item, message in (("x", "unknown item"), (rows_of(folder)[0]["item"], "on line 2")):
        sheet = filled(folder, "a.csv", {})
        sheet.write_text(f"{sheet.read_text()}{item},3,3\n")
        with pytest.raises(InputError, match=rf"a\.csv, line 6: .*{message}"):
            rating_tables(folder, [sheet])


def test_a_sheet_from_another_export_is_refused(folder, tmp_path):
    write_rating_sheet(evaluation_of([unclear()], [asks()]), tmp_path)
    with pytest.raises(InputError, match=r"sheet\.csv, line 2: .*another export"):
        rating_tables(folder, [tmp_path / "sheet.csv"])


def test_the_same_file_under_two_names_is_refused(folder):
    sheet = filled(folder, "a.csv", {"G1?": (3, 3)})
    (folder / "b.csv").symlink_to(sheet)
    with pytest.raises(InputError, match=r"b\.csv is the same file as .*a\.csv"):
        rating_tables(folder, [sheet, folder / "b.csv"])


@pytest.mark.parametrize("change", [{"format_version": 2}, {"export": 1}, {"sources": {"a": 1}}])
def test_a_newer_or_damaged_key_is_refused(folder, change):
    key = key_path(folder)
    key.write_text(json.dumps(json.loads(key.read_text()) | change))
    with pytest.raises(InputError, match=rf"key\.json: .*{next(iter(change))}"):
        rating_tables(folder, [folder / "sheet.csv"])
