"""What a robot does: it builds only a plan that it is sure of. This is `require_plan`."""

from __future__ import annotations

from iglu_clarifier.dialogue.policies.common import Case, Ruling, is_trusted, worth_raising
from iglu_clarifier.dialogue.requests import Exchange, Judge, Judgement
from iglu_clarifier.dialogue.state import Options
from iglu_clarifier.scene.description import describe


def rule(case: Case, options: Options) -> Exchange[Ruling]:
    """Build, or else read the likeliest plan back or ask about the likeliest gap."""
    builds = is_trusted(case.best, options) and options.settings.confirm != "always"
    doubt, threshold = case.doubt, options.threshold
    if builds and case.kind == "command":
        least, most = (case.unclear(generator, options) for generator in (0.0, 1.0))
        if (least < threshold) != (most < threshold):  # Only then can the generator matter.
            judgement: Judgement = yield Judge(describe(case.scene), case.text, "never")
            least = doubt = case.unclear(judgement.ask_probability, options)
        builds = least < threshold
    return Ruling(builds, doubt, case.best if builds else worth_raising(case.outcomes, options))
