"""The names of colours, things and figures. They are data, so a site can add its own."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache, cached_property
from importlib.resources import files
from typing import Any

from iglu_clarifier.errors import InputError, quoted

# IGLU's, in the order of the Map Description.
COLORS = ("blue", "yellow", "green", "orange", "purple", "red")
CUBE, BLOCK = "cube", "block"
# In metres: the thickness of the floor and the wall of a thing that holds others.
WALL = 0.005


@dataclass(frozen=True)
class Entry:
    # Other names, both as people say them and as files and detectors give them.
    synonyms: tuple[str, ...] = ()
    # Other names that only people say.
    loosely: tuple[str, ...] = ()


@dataclass(frozen=True)
class Color(Entry):
    rgb: tuple[float, ...] = (0.5, 0.5, 0.5)
    # The colours that people may mean by this name, where there is none of its own.
    like: tuple[str, ...] = ()


@dataclass(frozen=True)
class Thing(Entry):
    # Whether "block" and "everything" take it in.
    block: bool = False
    movable: bool = True
    # Whether things can stand on it, and whether they can be put into it.
    stackable: bool = True
    holds: bool = False
    round: bool = False
    # In metres, for one whose size is not given. With none it fills a cell.
    size: tuple[float, ...] = ()


@dataclass(frozen=True)
class Figure(Entry):
    pictures: tuple[str, ...] = ()
    upright: bool = False


SECTIONS: dict[str, type[Entry]] = {"colors": Color, "things": Thing, "figures": Figure}


class SiteName(str):
    """A name that a site's vocabulary has vouched for, so that a `Block` takes it as it is."""

    __slots__ = ()


# The colour of a block that a camera has found and cannot name, as low in a stack. No word fits it.
UNKNOWN = SiteName("unknown")


def plain_name(name: str) -> str:
    """In lower case, with single spaces between its words."""
    return " ".join(name.casefold().replace("_", " ").replace("-", " ").split())


@dataclass(frozen=True, eq=False)
class Vocabulary:
    colors: Mapping[str, Color]
    things: Mapping[str, Thing]
    figures: Mapping[str, Figure]

    def color_named(self, label: object) -> str:
        """The colour that a file or a detector calls so. Raises InputError unless there is one."""
        return _named(label, "colour", self._labels[0], built_in().colors)

    def shape_named(self, label: object) -> str:
        return _named(label, "shape", self._labels[1], built_in().things)

    def colors_called(self, word: str) -> tuple[str, ...]:
        """The entries that a word of a program fits. There "_" stands for a space."""
        return self.spoken_colors.get(word.replace("_", " "), ())

    def things_called(self, word: str) -> tuple[str, ...]:
        if word == BLOCK:
            return tuple(name for name, thing in self.things.items() if thing.block)
        return self.spoken_things.get(word.replace("_", " "), ())

    def figures_called(self, word: str) -> tuple[str, ...]:
        return self.spoken_figures.get(word.replace("_", " "), ())

    @cached_property
    def spoken_colors(self) -> dict[str, tuple[str, ...]]:
        """Each phrase that people say, and the entries that it fits."""
        return _phrases(self.colors, spoken=True)

    @cached_property
    def spoken_things(self) -> dict[str, tuple[str, ...]]:
        return _phrases(self.things, spoken=True)

    @cached_property
    def spoken_figures(self) -> dict[str, tuple[str, ...]]:
        return _phrases(self.figures, spoken=True)

    @cached_property
    def _labels(self) -> tuple[dict[str, tuple[str, ...]], ...]:
        return tuple(_phrases(entries, spoken=False) for entries in (self.colors, self.things))


@cache
def built_in() -> Vocabulary:
    import yaml  # Not at the top, so that importing the package stays quick.

    return vocabulary_of(
        yaml.safe_load(files(__package__).joinpath("vocabulary.yaml").read_text("utf-8"))
    )


def vocabulary_of(data: Mapping[str, Any]) -> Vocabulary:
    """From plain data that has every section, and is known to be sound."""
    sections: dict[str, Any] = {
        section: {name: kind(**_frozen(given)) for name, given in data[section].items()}
        for section, kind in SECTIONS.items()
    }
    return Vocabulary(**sections)


def _frozen(given: Mapping[str, Any]) -> dict[str, Any]:
    return {key: tuple(value) if isinstance(value, list) else value for key, value in given.items()}


def _phrases(entries: Mapping[str, Entry], spoken: bool) -> dict[str, tuple[str, ...]]:
    """An entry's own name comes first. As a label, it stands for that entry alone."""
    found: dict[str, tuple[str, ...]] = {name: (name,) for name in entries}
    for name, entry in entries.items():
        for phrase in (*entry.synonyms, *(entry.loosely if spoken else ())):
            if spoken or phrase not in entries:
                found[phrase] = (*found.get(phrase, ()), name)
    return found


def _named(
    label: object, what: str, labels: Mapping[str, tuple[str, ...]], usual: Mapping[str, Entry]
) -> str:
    if isinstance(label, SiteName):
        return label
    names = labels.get(label) or labels.get(plain_name(label)) if isinstance(label, str) else None
    if not names:
        known = dict.fromkeys(name for fitting in labels.values() for name in fitting)
        raise InputError(f"unknown {what} {quoted(label)}; choose from {', '.join(known)}")
    if len(names) > 1:
        raise InputError(f"the {what} {quoted(label)} may be {' or '.join(names)}; name one")
    return names[0] if names[0] in usual else SiteName(names[0])
