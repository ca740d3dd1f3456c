"""`iglu-clarifier teach`."""

from __future__ import annotations

import shlex
from argparse import Namespace

from iglu_clarifier.errors import printable
from iglu_clarifier.formats.lessons import read_lessons
from iglu_clarifier.settings import Settings

_USUAL_LOSS = 0.03


def run(arguments: Namespace) -> int:
    read_lessons(arguments.file)  # A bad file is refused before torch has loaded.
    import torch

    from iglu_clarifier.research.training.teaching.fine_tuning import teach

    settings = Settings.of(vars(arguments))
    if settings.threads:
        torch.set_num_threads(settings.threads)
    result = teach(arguments.file, arguments.output, settings, arguments.seed)
    for each in result.learned:
        state = "learned" if each.is_sure else "learned, but will be read back"
        print(f"{state if each.is_right else 'NOT learned'}: {printable(each.lesson.said)}")
        unseen = f"; {each.carried_over} of {each.variants} untaught variants are right"
        print(f"  read as the program `{each.now.program}`{unseen * bool(each.variants)}")
    print(
        f"Of {result.tried} old examples, {len(result.worse)} got worse and {result.better} better."
    )
    for example, program in result.worse:
        print(f"  {example.text}\n    was `{example.program}`, is `{program}`")
    net_loss = len(result.worse) - result.better
    if net_loss > _USUAL_LOSS * result.tried:
        print("That is more than usual. Try fewer lessons, another --seed, or --confirm always.")
    elif result.worse:
        print("That is usual: a few examples on the edge change with any teaching.")
    print(f"Use it with --parser {shlex.quote(str(arguments.output))}")
    return 0 if all(each.is_right for each in result.learned) else 1
