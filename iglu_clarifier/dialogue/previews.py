"""Replies about where objects are or will be: "Where will they go?", "Is that on the left?"."""

from __future__ import annotations

from iglu_clarifier.dialogue.describing.directions import Directions
from iglu_clarifier.dialogue.describing.naming import Namer, some
from iglu_clarifier.dialogue.describing.places import place_of
from iglu_clarifier.dialogue.replies import units_named
from iglu_clarifier.english import capitalised, listed
from iglu_clarifier.language import syntax as s
from iglu_clarifier.planning.gap import GapFound
from iglu_clarifier.planning.interpreter import new_workspace
from iglu_clarifier.planning.plan import Plan, Referents
from iglu_clarifier.planning.relations import having, related
from iglu_clarifier.planning.selection import cells_of, resolve, two_sides
from iglu_clarifier.planning.world import World
from iglu_clarifier.scene.geometry import DOWN, Spot, Unit

_UNKNOWN = "I do not know which you mean."
_MOST_PLACES = 3


def preview(inquiry: s.Inquiry, world: World, referents: Referents, proposal: Plan | None) -> str:
    """With a proposal, "it" and "that" are what it would set down, and the reply is about then."""
    if proposal is None and inquiry.word == "preview":
        return "No plan is waiting, so they stay where they are."
    after = world.after(proposal.operations) if proposal else world
    then = proposal.referents if proposal else referents
    is_pronoun = all(isinstance(part, s.Pronoun) for part in inquiry.blocks.parts)
    keys = [] if is_pronoun else _keys(inquiry.blocks, world, referents)
    if not (keys := keys or _keys(inquiry.blocks, after, then)):
        return _UNKNOWN
    changed = {op.key for op in proposal.operations} if proposal else set()
    keys = [key for key in keys if key in changed] or keys
    if not (spots := [after.space.spots[key] for key in keys if key in after.space.spots]):
        return f"{'They' if keys[1:] else 'It'} would leave the table."
    namer = Namer(after.space, Directions.of(world, inquiry))
    verb = (
        "would be" if changed.intersection(keys) else "stay" if inquiry.word == "preview" else "be"
    )
    where = _whereabouts(namer, spots, verb)
    if inquiry.location is None:
        return where
    try:
        holds = _holds(inquiry.location, spots, after, then)
    except GapFound:
        return f"{_UNKNOWN} {where}"
    return f"{'Yes' if holds else 'No'}. {where}"


def _keys(blocks: s.Blocks, world: World, referents: Referents) -> list[int]:
    return [
        world.space.items[at].key for at in cells_of(units_named(blocks, world, referents) or [])
    ]


def _whereabouts(namer: Namer, spots: list[Spot], verb: str) -> str:
    space, by_place = namer.space, dict[str, list[Spot]]()
    for group in space.groups(spots):
        lowest = sorted(group, key=lambda spot: spot[2])
        by_place.setdefault(place_of(namer, lowest, spots), []).extend(group)
    if len(by_place) > _MOST_PLACES:
        by_place = {listed(list(dict.fromkeys(map(namer.region, spots))), "and"): spots}
    forms = {"be": ("is", "are"), "stay": ("stays", "stay")}.get(verb, (verb, verb))
    parts = []
    for place, own in by_place.items():
        blocks, pronoun = [space.items[spot] for spot in own], "they" if own[1:] else "it"
        parts.append(
            f"{some(blocks) if len(by_place) > 1 else pronoun} {forms[len(own) > 1]} {place}"
        )
    return f"{capitalised(listed(parts, 'and'))}."


def _holds(location: s.Location, spots: list[Spot], world: World, referents: Referents) -> bool:
    """Whether each of the objects is there, or stands on one of them that is."""
    work, space = new_workspace(world, (s.Do(s.IT),), referents), world.space
    place = location.place if isinstance(location, s.At) else location
    feet: list[Unit] = [
        (spot,) for spot in spots if {*spots}.isdisjoint(space.neighbours([spot], [DOWN]))
    ]
    if isinstance(place, s.Area):
        return related(work, s.Link("in", place), set(resolve(work, place)), feet, None) == feet
    if not isinstance(place, s.Relative):
        return False
    # The objects in question are not also what they are measured from.
    for spot in spots:
        work.space.lift(spot)
    named = work.mentions(resolve(work, place.reference))
    sides = two_sides(work, place.reference)
    work.space, targets = space, set(work.locate(named))
    if isinstance(place, s.Nearby) and place.word == "between":
        return having(feet, space.between(*sides)) == feet
    if isinstance(place, s.Nearby) and place.word == "bridging":
        return all(len(targets & space.neighbours(foot, [DOWN])) > 1 for foot in feet)
    found = related(work, place, targets, feet, None)
    if isinstance(location, s.At) and location.touching and not space.snaps:
        return any(
            space.are_touching(at, t) for (at,) in found for t in targets & space.items.keys()
        )
    return (
        bool(found)
        if isinstance(place, s.Nearby) and place.word == "beside"
        else sorted(found) == sorted(feet)
    )
