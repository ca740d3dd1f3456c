"""A site's own colours, things and figures, on top of the built-in ones."""

from __future__ import annotations

import re
from dataclasses import fields, replace
from difflib import get_close_matches
from pathlib import Path
from typing import Any

from iglu_clarifier.errors import InputError, quoted
from iglu_clarifier.formats.text import fields_of, parse_yaml, read_text
from iglu_clarifier.language.version import reserved_words
from iglu_clarifier.scene.vocabulary import SECTIONS, Entry, Vocabulary, built_in, plain_name

FORMAT_VERSION = 1
_MAX_BYTES = 2**20
_MAX_ENTRIES = 1000
# More is a size in centimetres or millimetres.
_MAX_METRES = 2
_NAME = re.compile(r"[^\W\d_][^\W_]{0,39}( [^\W_]{1,40}){0,3}")
_PICTURE = re.compile(r"(?=.*#)[#.]{1,101}(/[#.]{1,101}){0,100}")
_SPELLINGS = {"colours": "colors", "shapes": "things"}


def read_vocabulary(file: str | Path | None = None) -> Vocabulary:
    """With no file, the built-in one."""
    if not file:
        return built_in()
    text = read_text(Path(file).expanduser(), _MAX_BYTES)
    try:
        given = fields_of({} if (data := parse_yaml(text)) is None else data, "a vocabulary")
        if (version := given.pop("format_version", FORMAT_VERSION)) != FORMAT_VERSION:
            raise InputError(f"format_version must be {FORMAT_VERSION}, not {quoted(version)}")
        sections: dict[str, Any] = {name: dict(getattr(built_in(), name)) for name in SECTIONS}
        for key, entries in given.items():
            section = _known(_SPELLINGS.get(key, key), list(SECTIONS))
            _add(sections[section], section, entries or {})
        return _with_likes_named(Vocabulary(**sections))
    except InputError as error:
        raise InputError(f"{file}: {error}") from error


def _with_likes_named(vocabulary: Vocabulary) -> Vocabulary:
    """`like` may use any spelling of a colour, also of one that comes later in the file."""
    colors = {}
    for name, color in vocabulary.colors.items():
        try:
            colors[name] = replace(color, like=tuple(map(vocabulary.color_named, color.like)))
        except InputError as error:
            raise InputError(f"colors: {name}: like: {error}") from error
    return replace(vocabulary, colors=colors)


def _add(known: dict[str, Entry], section: str, entries: object) -> None:
    listed = dict.fromkeys(map(str, entries)) if isinstance(entries, list) else entries
    named = {_name(key): value for key, value in fields_of(listed, section).items()}
    if len(named) > _MAX_ENTRIES:
        raise InputError(f"{section} has {len(named)} entries; the limit is {_MAX_ENTRIES}")
    # A site's own "teal" is no longer another word for cyan.
    for name, entry in known.items():
        synonyms, loosely = (
            tuple(word for word in words if word not in named)
            for words in (entry.synonyms, entry.loosely)
        )
        known[name] = replace(entry, synonyms=synonyms, loosely=loosely)
    for name, given in named.items():
        try:
            known[name] = _changed(known.get(name, SECTIONS[section]()), given or {})
            if section == "figures" and not getattr(known[name], "pictures", ()):
                raise InputError('it has no pictures; put each in quotes, such as "#./##"')
        except InputError as error:
            raise InputError(f"{section}: {name}: {error}") from error


def _changed(entry: Entry, given: object) -> Entry:
    """Names are added to the entry's own, and anything else takes the place of what it had."""
    changes: dict[str, Any] = {}
    for key, value in fields_of(given, "it").items():
        old = getattr(entry, _known(key, [each.name for each in fields(entry)]))
        items = value if isinstance(value, list) else [] if value is None else [value]
        if isinstance(old, bool):
            if not isinstance(value, bool):
                raise InputError(f"{key} must be true or false, not {quoted(value)}")
            changes[key] = value
        elif key in ("rgb", "size"):
            changes[key] = _three_numbers(key, items)
        elif key == "pictures":
            changes[key] = tuple(map(_picture, items))
        else:
            changes[key] = tuple(dict.fromkeys((*old, *map(_name, items))))
    return replace(entry, **changes)


def _known(key: str, keys: list[str]) -> str:
    if key not in keys:
        near = get_close_matches(key, keys, 1)
        hint = f"did you mean {near[0]}?" if near else f"choose from {', '.join(keys)}"
        raise InputError(f"unknown key {quoted(key)}; {hint}")
    return key


def _name(given: object) -> str:
    if not isinstance(given, str) or not _NAME.fullmatch(name := plain_name(given)):
        raise InputError(f"a name is up to four words of letters and digits, not {quoted(given)}")
    if name in reserved_words():
        raise InputError(f"{quoted(name)} already has a meaning in commands; choose another name")
    return name


def _three_numbers(key: str, items: list[Any]) -> tuple[float, ...]:
    try:  # YAML takes 5e-2 for text.
        numbers = tuple(float(str(item)) for item in items)
    except ValueError:
        numbers = ()
    if key == "rgb" and not (len(numbers) == 3 and all(0 <= n <= 1 for n in numbers)):
        raise InputError(f"rgb must be three numbers from 0 to 1, not {quoted(items)}")
    if key == "size" and not (len(numbers) == 3 and all(0 < n <= _MAX_METRES for n in numbers)):
        raise InputError(
            f"size must be three lengths in metres, up to {_MAX_METRES}, not {quoted(items)}"
        )
    return numbers


def _picture(given: object) -> str:
    picture = "/".join(given.split()) if isinstance(given, str) else ""
    plain = f"/{picture}".replace("/>", "/")[1:]
    if not _PICTURE.fullmatch(plain) or len(set(map(len, plain.split("/")))) > 1:
        raise InputError(f'a picture is rows of one length, such as "#./##", not {quoted(given)}')
    return picture
