"""The roster file: versioned JSON that holds everything, notes included. The database stores the same."""

import json
from typing import Annotated, Any, Literal

from pydantic import BaseModel, ConfigDict, Field, ValidationError, model_validator
from pydantic.json_schema import SkipJsonSchema

from factions.catalogue import ROSTER
from rosters.engine import bounds
from rosters.engine.report import Report
from rosters.engine.roster import OWN_FIELDS, Attack, Availability, Card, Roster, RosterError, Selection, new_id

FORMAT = "muster-roster"
VERSION = 1
Reference = Annotated[str, Field(min_length=1, description="An entry's id, or `?` and a name as it was typed.")]
PhotoId = Annotated[str, Field(pattern=r"^[0-9a-f]{24}$")]


class Part(BaseModel):
    @model_validator(mode="before")
    @classmethod
    def null_is_absent(cls, data: Any) -> Any:
        return {k: v for k, v in data.items() if v is not None} if isinstance(data, dict) else data


class Document(Part):
    model_config = ConfigDict(extra="forbid")


class UnitDocument(Document):
    id: Annotated[str, Field(pattern=r"^[a-z0-9]{0,16}$")] = ""
    entry: Reference
    nickname: str = ""
    notes: str = ""
    photo: Annotated[
        str, Field(pattern=r"^([0-9a-f]{24})?$", description="A photo's id; the photo is not in here.")
    ] = ""
    choices: tuple[Reference, ...] = ()
    units: tuple["UnitDocument", ...] = ()


class AttackDocument(Document):
    name: str
    stats: dict[str, str] = {}
    abilities: tuple[str, ...] = ()


class AvailabilityDocument(Document):
    copies: Annotated[int, Field(ge=1)]
    per: Annotated[int, Field(ge=1)] | None = Field(None, description="Left out for a character.")


class CardDocument(Document):
    name: str
    points: Annotated[int, Field(ge=0)] | None = None
    availability: AvailabilityDocument | None = None
    abilities: tuple[str, ...] | None = Field(None, description="The complete list; left out if it is unknown.")
    stats: dict[str, str] = {}
    base: str = ""
    squadlink: str = ""
    version: str = ""
    details: dict[str, str] = Field({}, description="What a game's cards have beside the three above.")
    attacks: tuple[AttackDocument, ...] = ()
    photos: SkipJsonSchema[Annotated[tuple[PhotoId, ...], Field(max_length=bounds.CARD_PHOTOS)]] = ()


class RosterDocument(Document):
    """A Muster roster. It holds choices only; prices and verdicts are worked out on reading."""

    format: Literal["muster-roster"]
    version: Literal[1]
    game: str
    faction: str
    limit: Annotated[int, Field(ge=1, le=bounds.POINTS)]
    name: str = ""
    player: str = ""
    notes: str = ""
    options: tuple[Reference, ...] = ()
    cards: tuple[CardDocument, ...] = ()
    units: tuple[UnitDocument, ...] = ()
    ruleset: Annotated[str, Field(pattern=r"^([a-z0-9]{16,24})?$", description="The id of a version of one.")] = ""
    doubts: tuple[str, ...] = Field((), description="Pasted lines that are not settled. They keep it unverified.")
    ruleset_text: str = Field("", description="That version's YAML, so that the file opens on any site.")


def given(**values: Any) -> dict[str, Any]:
    return {name: value for name, value in values.items() if value or value == 0}


def unit_data(unit: Selection) -> dict[str, Any]:
    return given(
        id=unit.id,
        entry=unit.entry,
        nickname=unit.nickname,
        notes=unit.notes,
        photo=unit.photo,
        choices=list(unit.choices),
        units=[unit_data(inner) for inner in unit.units],
    )


def card_data(card: Card) -> dict[str, Any]:
    attacks = [{"name": a.name} | given(stats=dict(a.stats), abilities=list(a.abilities)) for a in card.attacks]
    return given(
        name=card.name,
        points=card.points,
        availability=card.availability and given(copies=card.availability.copies, per=card.availability.per),
        stats=dict(card.stats),
        **{name: card.details.get(name) for name in OWN_FIELDS},
        details=dict(card.more_details),
        attacks=attacks,
        photos=list(card.photos),
    ) | ({} if card.abilities is None else {"abilities": list(card.abilities)})


def roster_data(roster: Roster) -> dict[str, Any]:
    return given(
        format=FORMAT,
        version=VERSION,
        game=roster.game,
        faction=roster.faction,
        limit=roster.limit,
        name=roster.name,
        player=roster.player,
        notes=roster.notes,
        options=list(roster.options),
        cards=[card_data(card.without_photos()) for card in roster.cards],
        units=[unit_data(unit) for unit in roster.units],
        ruleset=roster.ruleset,
        doubts=list(roster.doubts),
    )


def file_data(report: Report) -> dict[str, Any]:
    """With the text of its ruleset, which the database keeps apart."""
    ruleset = report.catalogue.ruleset
    return roster_data(report.roster) | ({"ruleset_text": ruleset.text} if ruleset else {})


def card_from(card: CardDocument) -> Card:
    return Card(
        name=card.name,
        points=card.points,
        availability=Availability(card.availability.copies, card.availability.per) if card.availability else None,
        abilities=card.abilities,
        stats=tuple(card.stats.items()),
        attacks=tuple(Attack(a.name, tuple(a.stats.items()), a.abilities) for a in card.attacks),
        photos=card.photos,
    ).with_details(card.details | card.model_dump(include=set(OWN_FIELDS), exclude_defaults=True))


def roster_from(document: RosterDocument) -> Roster:
    taken = {"", ROSTER}

    def selection(unit: UnitDocument) -> Selection:
        unit_id = new_id() if unit.id in taken else unit.id
        taken.add(unit_id)
        inner = tuple(map(selection, unit.units))
        return Selection(unit_id, unit.entry, unit.choices, inner, unit.nickname, unit.notes, unit.photo)

    return Roster(
        game=document.game,
        faction=document.faction,
        limit=document.limit,
        name=document.name.strip(),
        player=document.player.strip(),
        notes=document.notes,
        options=document.options,
        cards=tuple(card_from(card).without_photos() for card in document.cards),
        units=tuple(map(selection, document.units)),
        ruleset=document.ruleset,
        doubts=document.doubts,
    )


def dump(roster: Roster) -> str:
    return json.dumps(roster_data(roster), ensure_ascii=False, separators=(",", ":"))


def load(stored: str) -> Roster:
    """A roster as the database holds it."""
    return roster_from(RosterDocument.model_validate_json(stored))


def refusal(error: ValidationError, kind: str) -> RosterError:
    first = error.errors()[0]
    place = ".".join(map(str, first["loc"]))[:200]
    return RosterError(f"This {kind} has a mistake at “{place}”: {first['msg']}.")


def read_document(data: dict[str, Any]) -> Roster:
    version = data.get("version")
    if isinstance(version, int) and version > VERSION:
        raise RosterError(f"This file is version {version}, from a newer Muster; this one reads up to {VERSION}.")
    try:
        return roster_from(RosterDocument.model_validate(data))
    except ValidationError as error:
        raise refusal(error, "roster file") from None
