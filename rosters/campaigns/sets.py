"""The campaign rules that Muster ships, written into a ruleset for any game."""

from collections.abc import Mapping
from functools import cache
from pathlib import Path
from typing import Any

from factions.catalogue import Catalogue
from factions.files import parsed
from factions.library import Library
from factions.names import listing
from factions.rulesets.loading import slug
from factions.rulesets.text import RulesetError
from factions.schema import GameSpec
from rosters.engine.roster import RosterError
from rosters.rulesets.amending import Draft, text_for

SETS = {"veterans": "Veterans", "escalation": "Escalation"}
USUAL = "veterans"
INJURIES = {"lamed": "Lamed", "weakened": "Weakened"}
UNKNOWN_STAT = {"xp": 6, "cost": 15}


@cache
def shipped() -> dict[str, Any]:
    return dict(parsed(Path(__file__).with_name("sets.yaml")))


def stats_for(game: GameSpec) -> dict[str, Any]:
    """In a game with other stats, each can be raised by one, and an injury lowers one of the first two."""
    for known in shipped()["stats"].values():
        if all(stat in game.stats for advance in known["advances"].values() for stat in advance["add"]):
            return dict(known)
    stats = list(game.stats)[:12]
    advances = {slug(stat): {"name": f"Better {stat}", "add": {stat: 1}} | UNKNOWN_STAT for stat in stats}
    lowered = [{stat: -1} for stat in (stats * 2)[:2]] or [{}, {}]
    return {"advances": advances, "injuries": dict(zip(INJURIES, lowered, strict=True))}


def effect(add: Mapping[str, int]) -> dict[str, Any]:
    words = listing(f"{amount:+d} {stat}" for stat, amount in add.items())
    return {"text": f"{words}.", "changes": [{"to": "model", "add": dict(add)}]} if add else {}


def section_for(game: GameSpec, name: str) -> dict[str, Any]:
    section = dict(shipped()[name]) | {"name": f"{SETS[name]}, Muster’s own"}
    if "experience" in section:
        stats = stats_for(game)
        section["advances"] = {
            key: {"name": one["name"], "xp": one["xp"], "cost": max(1, round(one["cost"] * game.size / 1000))}
            | effect(one["add"])
            for key, one in stats["advances"].items()
        }
        section["injuries"] = {key: {"name": INJURIES[key]} | effect(add) for key, add in stats["injuries"].items()}
    return section


def loaded(library: Library, draft: Draft) -> Catalogue:
    try:
        return library.load(draft.text())
    except RulesetError as error:
        raise RosterError(f"Those campaign rules cannot be used. {error}") from None


def with_set(library: Library, catalogue: Catalogue, name: str) -> Catalogue:
    """A ruleset that has campaign rules of its own keeps them."""
    if catalogue.game.campaign:
        return catalogue
    section = section_for(catalogue.game, name)
    draft = Draft(
        catalogue.ruleset.text if catalogue.ruleset else text_for({"name": section["name"], "game": catalogue.id})
    )
    draft.set(("campaign",), section)
    return loaded(library, draft)


def with_figures(library: Library, catalogue: Catalogue, figures: Mapping[tuple[str, ...], int]) -> Catalogue:
    """Each figure is under the keys that lead to it in the section."""
    assert catalogue.ruleset
    draft = Draft(catalogue.ruleset.text)
    for place, value in figures.items():
        draft.set(("campaign", *place), value)
    return loaded(library, draft)
