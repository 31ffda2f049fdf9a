"""Imports the roster files of Starbreach-Warbander. Its prices and stats are not trusted; only names are read."""

import re
from typing import Annotated, Any

from pydantic import Field, ValidationError

from factions.catalogue import Catalogue, Entry
from factions.names import did_you_mean
from rosters.engine import bounds
from rosters.engine.cards import Shelf, shelf_for
from rosters.engine.roster import Roster, RosterError, Selection, new_id
from rosters.formats.lookup import find_choice, find_choices, find_unit
from rosters.formats.roster_json import Part, refusal

GAME = "star-breach"
MARK = re.compile(r"\s*\((m|soldier or mech|[^()]* only)\)$", re.I)
Few = Annotated[int, Field(ge=0, le=bounds.CHOICES)]


class Named(Part):
    name: Annotated[str, Field(min_length=1, max_length=bounds.NAME)]


class Psychic(Part):
    school: str = ""
    abilities: list[Few] = []


class Splices(Part):
    movement: Few = 0
    initiative: Few = 0


class Escort(Part):
    target_id: int | None = None


class Selections(Part):
    primary: Named | None = None
    secondary: Named | None = None
    melee: Named | None = None
    grenades: list[Named] = []
    relics: list[Named] = []
    psychic: Psychic = Psychic()
    alpha_skills: list[str] = []
    gene_splice: Splices = Splices()
    little_sister: Escort = Escort()


class Model(Part):
    id: int | None = None
    base: Named
    custom_name: str = Field("", alias="customName")
    notes: str = ""
    selections: Selections | None = None
    equipment: list[Named] = []


class File(Part):
    team_name: str = ""
    faction: str
    path_mode: str = ""
    uc_limit: int = 0
    roster: Annotated[list[Model], Field(max_length=bounds.UNITS)]


def ability_names(shelf: Shelf, entry: Entry | None, psychic: Psychic) -> list[str]:
    """The file numbers abilities within a school, which it leaves out if the model has only one."""
    if not psychic.abilities:
        school = entry.on_sale.find(psychic.school) if entry and psychic.school else None
        return [school.name] if school else []
    school = shelf.faction.gear.find(psychic.school) if psychic.school else None
    if school:
        known = [grant.entry for grant in school.grants]
    else:
        known = [e for e in entry.on_sale.things if "psychic-ability" in e.tags] if entry else []
    return [known[n - 1].name if 0 < n <= len(known) else f"Psychic ability {n}" for n in psychic.abilities]


def choice_names(shelf: Shelf, entry: Entry | None, model: Model) -> list[str]:
    chosen = model.selections or Selections()
    items = [chosen.primary, chosen.secondary, chosen.melee, *chosen.grenades, *chosen.relics]
    names = [item.name for item in (items if any(items) else model.equipment) if item]
    names += chosen.alpha_skills + ability_names(shelf, entry, chosen.psychic)
    names += ["Splice Movement"] * chosen.gene_splice.movement + ["Splice Initiative"] * chosen.gene_splice.initiative
    bounds.check_choices(len(names))
    return [name if find_choice(shelf, entry, name) else MARK.sub("", name) for name in names]


def notes_of(model: Model, file: File) -> str:
    """Muster has no field for a Little Sister's mech, so her notes keep it."""
    target = model.selections.little_sister.target_id if model.selections else None
    escorts = [f"With {m.custom_name or m.base.name}." for m in file.roster if m.id == target] if target else []
    return "\n".join(filter(None, [model.notes.replace("\r\n", "\n"), *escorts[:1]]))


def read_warbander(catalogue: Catalogue, data: dict[str, Any]) -> Roster:
    try:
        file = File.model_validate(data)
    except ValidationError as error:
        raise refusal(error, "Warbander file") from None
    faction = catalogue.faction_names.find(file.faction)
    if faction is None:
        hint = did_you_mean(file.faction, (f.name for f in catalogue.factions.values()))
        raise RosterError(f"This Warbander file names an unknown faction, “{file.faction[:80]}”.{hint}")
    roster = Roster(catalogue.id, faction.id, file.uc_limit or catalogue.game.size, file.team_name.strip())
    shelf = shelf_for(catalogue, roster)
    era = ["Wartime" if file.path_mode == "war" else "Peacetime"] if faction.roster.slots else []
    units = []
    for model in file.roster:
        reference = find_unit(shelf, None, model.base.name)
        entry = shelf.unit(reference)
        choices = find_choices(shelf, entry, choice_names(shelf, entry, model))
        units.append(Selection(new_id(), reference, choices, (), model.custom_name, notes_of(model, file)))
    return roster.with_root(Selection("", "", find_choices(shelf, faction.roster, era), tuple(units)))
