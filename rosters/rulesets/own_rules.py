"""The list-building rules of a player's own game: who may take what, leaders and squads."""

from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple

from factions.catalogue import Catalogue, Entry
from factions.rulesets.text import Place
from rosters.rulesets.amending import Draft
from rosters.rulesets.entry_changes import home_of, local_id, place_of

UNITS, WEAPONS, GEAR, SQUADS = "units", "weapons", "wargear", "unit-squads"
LEADS, IN_SQUADS = "leads-a-force", "only-in-squads"  # Tags.
WITH_SQUADS = f"({UNITS} and not {IN_SQUADS}) or {SQUADS}"
LEADERS = "leaders"  # The id of their limit.


class Allowance(NamedTuple):
    """What a unit may take from one list."""

    ids: list[str]
    most: int | None  # None is any number.
    is_required: bool
    may_repeat: bool


class Squad(NamedTuple):
    name: str
    fewest: int
    most: int


def on_offer(catalogue: Catalogue, unit: Entry, list_id: str) -> list[Entry]:
    return [one for one in catalogue.entries.values() if one.list == list_id and one.faction in ("", unit.faction)]


def allowance_of(catalogue: Catalogue, draft: Draft, unit: Entry, list_id: str) -> Allowance:
    slot = dict(draft.get(("slots", list_id)) or {}) | dict(draft.get((*place_of(unit), "slots", list_id)) or {})
    named = slot["from"] if isinstance(slot.get("from"), list) else None
    ids = [
        local_id(one) for one in on_offer(catalogue, unit, list_id) if named is None or local_id(one) in map(str, named)
    ]
    most = None if slot.get("max") == "any" else int(slot.get("max", 1))
    return Allowance([] if most == 0 else ids, most, bool(slot.get("required")), not slot.get("distinct"))


def allow(catalogue: Catalogue, draft: Draft, unit: Entry, list_id: str, wanted: Allowance) -> None:
    """A unit that may take everything also gets what is added later."""
    place, offered = (*place_of(unit), "slots", list_id), on_offer(catalogue, unit, list_id)
    slot: dict[str, Any] = {"max": "any" if wanted.most is None else wanted.most}
    if len(wanted.ids) < len(offered):
        slot |= {"from": wanted.ids} if wanted.ids else {"max": 0}
    if wanted.is_required and wanted.ids and slot["max"]:
        slot["required"] = True
    if not wanted.may_repeat:
        slot["distinct"] = True
    draft.set(place, slot)


def has_tag(draft: Draft, unit: Place, tag: str) -> bool:
    return tag in (draft.get((*unit, "tags")) or ())


def set_tag(draft: Draft, unit: Place, tag: str, is_on: bool) -> None:
    if is_on:
        draft.include((*unit, "tags"), tag)
    elif has_tag(draft, unit, tag):
        draft.drop((*unit, "tags", tag))


def set_leader(draft: Draft, unit: Entry, is_leader: bool) -> None:
    set_tag(draft, place_of(unit), LEADS, is_leader)
    if is_leader:
        draft.set((*place_of(unit), "role"), "Leader")
    else:
        draft.drop((*place_of(unit), "role"))


def squad_place(home: Place, unit_id: str) -> Place:
    return (*home, "entries", SQUADS, f"{unit_id}-in-a-squad")


def squad_of(draft: Draft, unit: Entry) -> Squad | None:
    found = draft.get(squad_place(home_of(unit), local_id(unit))) or {}
    fewest, most = ((found.get("values") or {}).get(name) for name in ("fewest", "most"))
    return Squad(str(found["name"]), fewest, most) if isinstance(fewest, int) and isinstance(most, int) else None


def set_squad(draft: Draft, unit: Entry, squad: Squad | None) -> None:
    unit_id = local_id(unit)
    set_tag(draft, place_of(unit), IN_SQUADS, squad is not None)
    if squad is None:
        draft.drop(squad_place(home_of(unit), unit_id))
        return
    sizes = {"fewest": squad.fewest, "most": squad.most}
    spec = {"name": squad.name, "holds": unit_id, "starts": {unit_id: squad.fewest}, "values": sizes}
    draft.set(squad_place(home_of(unit), unit_id), spec)


def homes(draft: Draft) -> list[Place]:
    return [(), *(("factions", str(faction)) for faction in draft.get(("factions",)) or ())]


def listed(draft: Draft, home: Place, list_id: str) -> dict[str, Mapping[str, Any]]:
    return {str(name): spec for name, spec in (draft.get((*home, "entries", list_id)) or {}).items()}


def units_in(draft: Draft) -> Iterator[tuple[Place, str]]:
    return ((home, unit_id) for home in homes(draft) for unit_id in listed(draft, home, UNITS))


def most_leaders(draft: Draft) -> int | None:
    found = (draft.get((*home, "limits", LEADERS, "max")) for home in homes(draft))
    return next((most for most in found if isinstance(most, int)), None)


def forget_missing_gear(draft: Draft) -> None:
    """A unit whose last choice is gone takes nothing, rather than everything."""
    for home, unit_id in list(units_in(draft)):
        there = {name for where in (home, ()) for kind in (WEAPONS, GEAR) for name in listed(draft, where, kind)}
        for list_id in (WEAPONS, GEAR):
            place = (*home, "entries", UNITS, unit_id, "slots", list_id)
            named = draft.get((*place, "from"))
            if isinstance(named, list) and (left := [one for one in named if str(one) in there]) != named:
                draft.set(place, {**draft.get(place), "from": left} if left else {"max": 0})


def follow_units_with_squads(draft: Draft) -> None:
    """A squad goes where its unit has gone."""
    orphans = {}
    for home in homes(draft):
        for squad_id, spec in listed(draft, home, SQUADS).items():
            if str(spec.get("holds")) not in listed(draft, home, UNITS) and squad_id.endswith("-in-a-squad"):
                orphans[str(spec["holds"])] = spec
                draft.drop((*home, "entries", SQUADS, squad_id))
    for home, unit_id in list(units_in(draft)):
        is_squadded = has_tag(draft, (*home, "entries", UNITS, unit_id), IN_SQUADS)
        if is_squadded and unit_id in orphans and not draft.get(squad_place(home, unit_id)):
            draft.set(squad_place(home, unit_id), orphans[unit_id])


def write_squad_rules(draft: Draft) -> None:
    """What a player wrote for `holds` in the text view is left alone."""
    has_squads = any(listed(draft, home, SQUADS) for home in homes(draft))
    if has_squads == bool(draft.get(("lists", SQUADS))):
        return
    message = "{name} needs from {min} to {max} models. It has {n}."
    rules = {
        ("lists", SQUADS): {"name": "Squads", "kind": "squad"},
        ("values", "fewest"): 1,
        ("values", "most"): "any",
        ("limits", "squad-size"): {"for": SQUADS, "measure": "count(model)", "min": "fewest", "max": "most"}
        | {"message": message},
    }
    for place, rule in rules.items():
        if has_squads:
            draft.set(place, rule)
        else:
            draft.drop(place)
    if draft.get(("roster", "holds")) in (UNITS, WITH_SQUADS):
        draft.set(("roster", "holds"), WITH_SQUADS if has_squads else UNITS)


def write_leader_rules(draft: Draft, most: int | None) -> None:
    """A faction needs a leader only if it can have one."""
    led = {home for home, unit_id in units_in(draft) if has_tag(draft, (*home, "entries", UNITS, unit_id), LEADS)}
    message = "A force needs at least one leader. This one has none."
    if most:
        message = "A force needs at least one leader, and may have at most {max}. This one has {n}."
    limit = {"measure": f"count({LEADS})", "min": 1, "message": message} | ({"max": most} if most else {})
    for home in homes(draft)[1:]:
        place = (*home, "limits", LEADERS)
        is_ours = draft.get((*place, "measure")) == limit["measure"]
        if led & {home, ()} and (not is_ours or draft.get((*place, "max")) != most):
            draft.set(place, limit)
        elif is_ours and not led & {home, ()}:
            draft.drop(place)


def settle(draft: Draft) -> None:
    """After any change to units or gear, so that no rule names what is gone."""
    forget_missing_gear(draft)
    follow_units_with_squads(draft)
    write_squad_rules(draft)
    write_leader_rules(draft, most_leaders(draft))
