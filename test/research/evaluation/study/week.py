"""A small study with every kind of turn in it."""

from formats.logs.samples import (
    ON_RED,
    START,
    asks,
    builds,
    conversation,
    fails,
    ignores,
    puzzled,
    reads_back,
)

from iglu_clarifier import Edit

HAT = "Give the red a blue hat."
TAKE_BACK = (Edit("remove", 0, 0, 0, "red"),)


def week():
    return [
        conversation(
            ("Put a block on the red block.", asks()),
            ("Nice weather.", ignores(unaccounted=("weather",))),
            ("blue", builds(continued=True)),
            "succeeded",
            ("no, yellow", builds(plan=(Edit("place", 0, 0, 1, "yellow"),), continued=True)),
            "succeeded",
            ("Undo that.", reads_back("undo", "I will take the red block away. Shall I?")),
            ("yes", builds("undo", TAKE_BACK, continued=True)),
            (HAT, puzzled(unaccounted=("hat",))),
            (ON_RED, builds(summary="I will put one blue block on the red block.")),
            "cancelled",
            ("Stop!", ignores("stop")),
        ),
        conversation(
            ("How many are red?", ignores("count red", "There is one red block.")),
            ("Pop a blue Hat on the red.", reads_back(unaccounted=("Pop", "Hat"))),
            ("yes", builds(continued=True, unaccounted=("hat",))),
            "failed",
            ("Put a block on the red block.", asks()),
            ("Never mind.", ignores("cancel")),
            (ON_RED, fails()),
            (HAT, puzzled("place 1 blue above the red ; do hat")),
            (ON_RED, builds()),
            ("stop", ignores("stop")),
            start=START + 86_400,
        ),
    ]
