"""A situation and its candidates, as they cross the `parse` service."""

from __future__ import annotations

import json
from dataclasses import asdict
from functools import lru_cache
from typing import Any

from geometry_msgs.msg import Point

from iglu_clarifier import msg, srv
from iglu_clarifier.dialogue.requests import Candidate, Candidates, Consult, Fit, Situation
from iglu_clarifier.errors import InputError
from iglu_clarifier.formats.lines import line_fields
from iglu_clarifier.formats.scenes import scene_fields, scene_from
from iglu_clarifier.language.program_text import read_program
from iglu_clarifier.language.utterance import clean_command
from iglu_clarifier.scene.objects import Scene
from iglu_clarifier.scene.pointing import Pointing
from iglu_clarifier.scene.vocabulary import Vocabulary, vocabulary_of
from iglu_clarifier.settings import Settings

_PLAIN: tuple[str, ...] = (
    "has_feeder",
    "facing",
    "last_program",
    "open_program",
    "question",
    "question_kind",
    "asked_word",
    "robot_facing",
    "wide",
)


def parse_request(situation: Situation) -> Any:
    scene, names = _as_json(situation.scene, situation.scene.world, situation.vocabulary)
    return srv.Parse.Request(
        words=situation.words,
        scene=scene,
        vocabulary=names,
        earlier=[msg.Exchange(answer=said, question=reply) for said, reply in situation.earlier],
        choices=list(situation.choices),
        clicked=list(situation.clicked),
        **{name: getattr(situation, name) for name in _PLAIN},
        **pointing_fields(situation.pointing),
    )


def situation_of(request: Any) -> Situation:
    """Raises InputError for a request that holds no words, scene or vocabulary."""
    return Situation(
        clean_command(request.words),
        *_from_json(request.scene, request.vocabulary),
        pointing=Pointing.of(request),
        earlier=tuple((each.answer, each.question) for each in request.earlier),
        choices=tuple(request.choices),
        clicked=tuple(request.clicked),
        **{name: getattr(request, name) for name in _PLAIN},
    )


def consult_request(asked: Consult) -> Any:
    request = parse_request(asked.situation)
    request.timeout, request.rejected, request.reason = asked.timeout, asked.rejected, asked.reason
    return request


def consult_of(request: Any) -> Consult:
    timeout = Settings.specs()["llm_timeout"].checked("timeout", max(request.timeout, 0.01))
    return Consult(situation_of(request), timeout, request.rejected, request.reason)


def write_candidates(candidates: Candidates, response: Any) -> None:
    response.programs = [str(each.meaning) for each in candidates]
    response.probabilities = [each.probability for each in candidates]
    response.fits = [each.fit.probability for each in candidates]
    response.unaccounted = [",".join(each.fit.unaccounted) for each in candidates]


def candidates_of(response: Any, names: Vocabulary) -> Candidates:
    """Raises InputError for a program that the grammar refuses."""
    columns = (response.programs, response.probabilities, response.fits, response.unaccounted)
    return tuple(
        Candidate(
            read_program(text, names), chance, Fit(fit, tuple(filter(None, words.split(","))))
        )
        for text, chance, fit, words in zip(*columns, strict=False)
    )


def pointing_fields(pointing: Pointing) -> dict[str, list[Any]]:
    points = vars(pointing).items()
    return {role: [Point(x=at[0], y=at[1], z=at[2])] for role, at in points if at is not None}


# A robot sees the same scene for many commands. Two scenes may be equal in different worlds.
@lru_cache(maxsize=1)
def _as_json(scene: Scene, _: str, names: Vocabulary) -> tuple[str, str]:
    return json.dumps(scene_fields(scene)), json.dumps(asdict(names))


@lru_cache(maxsize=1)
def _from_json(scene: str, vocabulary: str) -> tuple[Scene, Vocabulary]:
    names = _vocabulary(vocabulary)
    return scene_from(line_fields(scene), names), names


@lru_cache(maxsize=1)
def _vocabulary(text: str) -> Vocabulary:
    try:
        return vocabulary_of(line_fields(text))
    except (AttributeError, KeyError, TypeError) as error:
        raise InputError("the request's vocabulary cannot be read") from error
