import pytest

from iglu_clarifier import ClarifierError
from iglu_clarifier.research.data.iglu import ALL_ROWS_FILE, find_folder, read_split
from iglu_clarifier.research.data.learned import refuse_training_rows


def test_dev_has_its_published_size(iglu_folder):
    rows = read_split(iglu_folder, "dev")
    assert (len(rows), sum(r.unclear for r in rows), sum(r.agreed for r in rows)) == (615, 84, 304)


def test_upstreams_clone_without_splits_is_all_train(iglu_folder, tmp_path):
    folder = tmp_path / "datasets/singleturn"
    folder.mkdir(parents=True)
    for name in (ALL_ROWS_FILE, "initial_world_states"):
        (folder / name).symlink_to(find_folder(iglu_folder).resolve() / name)
    assert len(read_split(tmp_path, "train")) > len(read_split(iglu_folder, "train"))
    with pytest.raises(ClarifierError, match="no splits folder"):
        read_split(tmp_path, "dev")


def test_a_split_with_a_training_row_is_refused(iglu_folder):
    train, dev = (read_split(iglu_folder, split) for split in ("train", "dev"))
    refuse_training_rows(dev, "dev", train)
    with pytest.raises(ClarifierError, match="1 of the 616 rows of mine are training rows"):
        refuse_training_rows([*dev, train[0]], "mine", train)
    with pytest.raises(ClarifierError, match="are training rows"):
        refuse_training_rows(train, "train under another name")


def test_a_folder_without_the_data_says_what_it_expected(tmp_path):
    with pytest.raises(ClarifierError, match=ALL_ROWS_FILE):
        read_split(tmp_path, "dev")
