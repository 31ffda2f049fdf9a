"""The files in an archive, and how large one may be. docs/lists.md describes the layout."""

import re
from datetime import UTC, date, datetime
from typing import Annotated, Literal

from pydantic import AfterValidator, AwareDatetime, BaseModel, Field

from factions.schema import EMBLEM
from rosters.collection import MOST_KINDS, MOST_OWNED
from rosters.competition.standings import Scheme
from rosters.engine import bounds
from rosters.events.rounds import MOST_ROUNDS
from rosters.formats.roster_json import RosterDocument
from rosters.sheets.model import MOST_ARRIVALS, Line, Sheet

PACKED_BYTES = 4_900_000  # A request, less room for the form around the file.
UNPACKED_BYTES = 40_000_000
FILES = 4000
MOST_BOXES = 1000

# A file is named after its thing's id. A folder above these, as zipping them again adds, does no harm.
ROSTER_FILE = re.compile(r"(?:^|/)[^/]*-(?P<id>[a-z0-9]{16})\.json$")
FROZEN_FILE = re.compile(r"(?:^|/)frozen/[^/]*-(?P<id>[a-z0-9]{16})\.json$")
FROZEN_RECORD = re.compile(r"(?:^|/)frozen/[^/]*\.frozen\.json$")
CARD_FILE = re.compile(r"(?:^|/)cards/(?P<game>[\w-]{1,120})/(?P<faction>[\w-]{1,120})/[^/]*\.json$")
ANY_FACTION = "_any"
RULESET_FILE = re.compile(r"(?:^|/)rulesets/[^/]*-(?P<id>[a-z0-9]{16})\.yaml$")
COLLECTION_FILE = re.compile(r"(?:^|/)collection\.json$")
PHOTO_FILE = re.compile(r"(?:^|/)photos/[^/]*/[^/]*\.jpg$")
EVENT_FILE = re.compile(r"(?:^|/)events/[^/]*/[^/]*\.json$")


def storable(text: str) -> str:
    return bounds.UNPRINTABLE.sub("", text)


def plausible(when: datetime) -> datetime:
    if not 2000 <= when.year <= datetime.now(UTC).year + 1:
        raise ValueError("the date is out of range")
    return when


def check_line(line: Line) -> None:
    if not 0 <= line.uses <= MOST_BOXES:
        raise ValueError("it has too many tick boxes")
    for keyword in line.keywords:
        check_line(keyword)


def drawable(sheet: Sheet) -> Sheet:
    """Anyone can write a sheet into an archive. Its colour goes into styles, and its counts are drawn as boxes."""
    if not re.fullmatch("#[0-9a-fA-F]{6}", sheet.colour) or sheet.verdict not in ("legal", "illegal", "unverified"):
        raise ValueError("its colour or verdict is not one")
    profiles = [profile for unit in (*sheet.units, *sheet.arrivals) for profile in unit.walk()]
    if not re.fullmatch(EMBLEM, sheet.emblem) or any(not re.fullmatch("([0-9a-f]{24})?", p.photo) for p in profiles):
        raise ValueError("its emblem or a photo's id is not one")
    if not re.fullmatch("[a-z0-9]{0,24}", sheet.ruleset_id):
        raise ValueError("its ruleset's id is not one")
    if sum(profile.count for profile in profiles) > bounds.UNITS + MOST_ARRIVALS or any(
        not 0 <= p.health <= 99 for p in profiles
    ):
        raise ValueError("it has too many models or tick boxes")
    groups = [*sheet.own, *(group for p in profiles for group in p.gear)]
    groups += [option for p in profiles for pick in p.picks for option in pick.options]
    for lines in (*(group.lines for group in groups), *(p.weapons + p.forms for p in profiles)):
        for line in lines:
            check_line(line)
    return sheet


Id = Annotated[str, Field(pattern="^[a-z0-9]{16}$")]
Text = Annotated[str, AfterValidator(storable)]
Name = Annotated[str, Field(max_length=bounds.NAME), AfterValidator(storable)]
Date = Annotated[AwareDatetime, AfterValidator(plausible)]


Count = Annotated[int, Field(ge=0, le=1000)]
Score = Annotated[int, Field(ge=-(2**31), le=2**31)]


class FrozenRecord(BaseModel):
    format: Literal["muster-frozen"] = "muster-frozen"
    version: Literal[1] = 1
    id: Id
    title: Annotated[Text, Field(max_length=3 * bounds.NAME)]
    created: Date
    roster: RosterDocument
    text: Text
    sheet: Annotated[Sheet, AfterValidator(drawable)]


class EntryRecord(BaseModel):
    player: Name
    frozen: FrozenRecord | None
    card_values: list[tuple[Text, Text, Text]]
    error: Text
    source: Text
    club: Name = ""
    status: Literal["playing", "dropped", "late"] = "playing"
    is_checked_in: bool = False
    list_round: Count = 1
    is_earlier: bool = False  # A list that this player has since replaced.


class TableRecord(BaseModel):
    number: Count
    players: Annotated[list[Name], Field(min_length=1, max_length=2)]
    scores: tuple[Score, Score] | None
    factions: Annotated[list[Name], Field(max_length=2)]


class RoundRecord(BaseModel):
    number: Annotated[int, Field(ge=1, le=MOST_ROUNDS)]
    scenario: Annotated[str, Field(pattern=r"^[\w-]{0,120}$")]
    minutes: Annotated[int, Field(ge=1, le=1440)]
    due: date | None
    limit: Annotated[int, Field(ge=1, le=bounds.POINTS)] | None
    tables: Annotated[list[TableRecord], Field(max_length=1000)]


class EventDetails(BaseModel):
    lists_were_shown: bool = False
    starts: Date | None = None
    deadline: Date | None = None
    place: Name = ""
    description: Annotated[Text, Field(max_length=bounds.NOTES)] = ""
    is_league: bool = False
    is_closed: bool = False
    pairing: Literal["swiss", "random", "all-play-all"] = "swiss"


class EventRecord(BaseModel):
    """An event has a file of its own, and one for each list and round, so that it can span a large archive's parts."""

    format: Literal["muster-event"] = "muster-event"
    version: Literal[1] = 1
    id: Id
    name: Name
    game: Name
    limit: Annotated[int, Field(ge=1, le=bounds.POINTS)]
    lists_shown: bool
    created: Date
    entry: EntryRecord | None = None
    round: RoundRecord | None = None
    details: EventDetails = EventDetails()
    scheme: Scheme | None = None
    ruleset: str = ""
    ruleset_text: str = ""


class OwnedRecord(BaseModel):
    game: Name
    faction: Name
    name: Name
    owned: Annotated[int, Field(ge=1, le=MOST_OWNED)]
    painted: Annotated[int, Field(ge=0)]


class CollectionRecord(BaseModel):
    format: Literal["muster-collection"] = "muster-collection"
    version: Literal[1] = 1
    models: Annotated[list[OwnedRecord], Field(max_length=2 * MOST_KINDS)]
