"""Each kind of thing as a download holds it. Anyone can write one, so all of it is checked."""

import re
from datetime import date, datetime
from typing import Annotated, Literal

from pydantic import AfterValidator, AwareDatetime, BaseModel, ConfigDict, Field

from factions.rulesets.text import CHARACTERS
from factions.schema import EMBLEM
from rosters.battles.armies import MOST_ORDERS, Army
from rosters.battles.log import MOST_MARKS
from rosters.battles.marks import Mark
from rosters.battles.rules import Rules
from rosters.clubs.games import MOST_GAMES
from rosters.clubs.store import MOST_MEMBERS
from rosters.collection.store import MOST_KINDS, MOST_OWNED
from rosters.competition.standings import Scheme
from rosters.engine import bounds
from rosters.events.rounds import MOST_IN_A_KNOCKOUT, MOST_ROUNDS
from rosters.events.settings import check_date
from rosters.formats.roster_json import CardDocument, RosterDocument, roster_from
from rosters.imports.campaign_records import CampaignRecord, WarbandRecord
from rosters.rulesets.versions import MOST_VERSIONS
from rosters.sheets.model import MOST_ARRIVALS, Group, Profile, Sheet, SheetLine

MOST_BOXES = 1000
PHOTO = "([0-9a-f]{24})?"


def storable(text: str) -> str:
    return bounds.UNPRINTABLE.sub("", text)


def plausible(when: datetime) -> datetime:
    check_date(when, "A date is in the year {year}.")
    return when


def check_line(line: SheetLine) -> None:
    if not 0 <= line.uses <= MOST_BOXES:
        raise ValueError("it has too many tick boxes")
    for keyword in line.keywords:
        check_line(keyword)


def check_look(colour: str, profiles: list[Profile], groups: list[Group]) -> None:
    """A colour goes into styles, and counts are drawn as boxes."""
    if not re.fullmatch("#[0-9a-fA-F]{6}", colour) or any(not re.fullmatch(PHOTO, p.photo) for p in profiles):
        raise ValueError("its colour or a photo's id is not one")
    if any(not 0 <= p.health <= 99 for p in profiles):
        raise ValueError("it has too many tick boxes")
    groups = [*groups, *(group for p in profiles for group in p.gear)]
    groups += [option for p in profiles for pick in p.picks for option in pick.options]
    for lines in (*(group.lines for group in groups), *(p.weapons + p.forms for p in profiles)):
        for line in lines:
            check_line(line)


def drawable(sheet: Sheet) -> Sheet:
    profiles = [profile for unit in (*sheet.units, *sheet.arrivals) for profile in unit.walk()]
    check_look(sheet.colour, profiles, sheet.own)
    if sheet.verdict not in ("legal", "illegal", "unverified") or not re.fullmatch(EMBLEM, sheet.emblem):
        raise ValueError("its verdict or emblem is not one")
    if not re.fullmatch("[a-z0-9]{0,24}", sheet.ruleset_id):
        raise ValueError("its ruleset's id is not one")
    if sum(profile.count for profile in profiles) > bounds.UNITS + MOST_ARRIVALS:
        raise ValueError("it has too many models")
    return sheet


def playable(army: Army) -> Army:
    pieces = [*army.pieces, *army.arrivals]
    trackers = [tracker for piece in pieces for tracker in piece.trackers]
    profiles = [*(piece.profile for piece in pieces), *(tracker.profile for tracker in trackers)]
    check_look(army.colour, [inner for profile in profiles for inner in profile.walk()], army.own)
    if any(not 0 <= p.orders <= MOST_ORDERS for p in pieces) or any(not 0 <= t.most <= bounds.UNITS for t in trackers):
        raise ValueError("it has too many orders or models")
    return army


def within_bounds(document: RosterDocument) -> RosterDocument:
    roster = roster_from(document)
    bounds.check_bounds(roster)
    for name in (roster.game, roster.faction):
        bounds.check_text(name)
    bounds.check_text(document.ruleset_text, CHARACTERS)
    return document


Id = Annotated[str, Field(pattern="^[a-z0-9]{16}$")]
Text = Annotated[str, AfterValidator(storable)]
Name = Annotated[str, Field(max_length=bounds.NAME), AfterValidator(storable)]
Date = Annotated[AwareDatetime, AfterValidator(plausible)]
Label = Annotated[Text, Field(max_length=bounds.NOTES)]
RulesetText = Annotated[Text, Field(max_length=CHARACTERS)]
VersionId = Annotated[str, Field(pattern="^([a-z0-9]{16,24})?$")]
Choices = Annotated[RosterDocument, AfterValidator(within_bounds)]
Count = Annotated[int, Field(ge=0, le=1000)]
Score = Annotated[int, Field(ge=-(2**31), le=2**31)]
Points = Annotated[int, Field(ge=-bounds.POINTS, le=bounds.POINTS)]


class Receipt(BaseModel):
    total: int
    verdict: Name
    prices: dict[Text, tuple[Text, list[int]]]


class RevisionRecord(BaseModel):
    label: Text
    name: Name = ""
    created: Date
    receipt: Receipt | None = None
    roster: Choices


class RosterRecord(BaseModel):
    format: Literal["muster-roster-history"] = "muster-roster-history"
    version: Literal[1] = 1
    family: Annotated[str, Field(pattern="^([a-z0-9]{16})?$")] = ""  # Variants of one list share it.
    folder: Name = ""
    revisions: Annotated[list[RevisionRecord], Field(min_length=1)]  # The present one last.
    rulesets: dict[VersionId, RulesetText] = {}  # Each version that they name.


class VersionRecord(BaseModel):
    label: Label
    created: Date
    text: RulesetText


class RulesetRecord(BaseModel):
    format: Literal["muster-ruleset-history"] = "muster-ruleset-history"
    version: Literal[1] = 1
    name: Name
    versions: Annotated[list[VersionRecord], Field(min_length=1, max_length=MOST_VERSIONS + 1)]  # The newest last.


class CardChangeRecord(BaseModel):
    label: Label
    created: Date
    before: CardDocument | None
    after: CardDocument | None


class CardRecord(BaseModel):
    format: Literal["muster-card-history"] = "muster-card-history"
    version: Literal[1] = 1
    card: CardDocument
    changes: list[CardChangeRecord] = []


class PhotoRecord(BaseModel):
    model_config = ConfigDict(ser_json_bytes="base64", val_json_bytes="base64")
    jpeg: bytes


class FrozenRecord(BaseModel):
    format: Literal["muster-frozen"] = "muster-frozen"
    version: Literal[1] = 1
    id: Id
    title: Annotated[Text, Field(max_length=3 * bounds.NAME)]
    created: Date
    roster: Choices
    text: Text
    sheet: Annotated[Sheet, AfterValidator(drawable)]


class EntryRecord(BaseModel):
    id: Annotated[str, Field(pattern="^[a-z0-9]{0,16}$")] = ""  # The player's. Older downloads go by the name.
    player: Name
    frozen: FrozenRecord | None
    card_values: list[tuple[Text, Text, Text]]
    error: Text
    source: Text
    club: Name = ""
    status: Literal["playing", "dropped", "late"] = "playing"
    is_checked_in: bool = False
    list_round: Count = 1
    handed_in: Date | None = None
    is_earlier: bool = False  # Not the list that counts: this player has since replaced it, or it waits.
    waits_because: Label = ""
    dropped_in: Count | None = None
    seed: Annotated[int, Field(ge=1, le=MOST_IN_A_KNOCKOUT)] | None = None
    adjustments: Annotated[list[tuple[Points, Name]], Field(max_length=1000)] = []
    warband: WarbandRecord | None = None


class TableRecord(BaseModel):
    number: Count
    players: Annotated[list[Name], Field(min_length=1, max_length=2)]
    scores: tuple[Score, Score] | None
    factions: Annotated[list[Name], Field(max_length=2)]
    is_rest: bool = False
    played: Date | None = None


class RoundRecord(BaseModel):
    number: Annotated[int, Field(ge=1, le=MOST_ROUNDS)]
    scenario: Annotated[str, Field(pattern=r"^[\w-]{0,120}$")]
    minutes: Annotated[int, Field(ge=1, le=1440)]
    due: date | None
    limit: Annotated[int, Field(ge=1, le=bounds.POINTS)] | None
    tables: Annotated[list[TableRecord], Field(max_length=1000)]
    is_knockout: bool = False


class EventDetails(BaseModel):
    lists_were_shown: bool = False
    starts: AwareDatetime | None = None
    deadline: AwareDatetime | None = None
    place: Name = ""
    description: Annotated[Text, Field(max_length=bounds.NOTES)] = ""
    is_league: bool = False
    is_campaign: bool = False
    is_closed: bool = False
    pairing: Literal["swiss", "random", "all-play-all", "challenges"] = "swiss"
    averages_schedule: bool = False
    cut: Annotated[int, Field(ge=0, le=MOST_IN_A_KNOCKOUT)] = 0


class LogLine(BaseModel):
    created: Date
    words: Text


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
    log: list[LogLine] = []
    campaign: CampaignRecord | None = None
    files: int = 0  # How many it has in all; older downloads do not say.
    details: EventDetails = EventDetails()
    scheme: Scheme | None = None
    ruleset: VersionId = ""
    ruleset_text: RulesetText = ""


class WholeEvent(BaseModel):
    """An event's files, put together."""

    head: EventRecord  # With the log.
    entries: list[EntryRecord]
    rounds: list[RoundRecord]
    is_complete: bool = True  # If not, it only adds to the player's own.


class SideRecord(BaseModel):
    name: Name
    team: Annotated[int, Field(ge=0, le=6)]
    is_mine: bool
    is_taken: bool
    roster_id: Annotated[str, Field(pattern="^([a-z0-9]{16})?$")]  # Of the player's own, for its record.
    roster: Choices | None
    army: Annotated[Army, AfterValidator(playable)] | None
    secrets: list[Name]


class BattleRecord(BaseModel):
    format: Literal["muster-battle"] = "muster-battle"
    version: Literal[1] = 1
    id: Id
    created: Date
    address: Name
    ruleset_text: RulesetText = ""
    rules: Rules
    sides: Annotated[list[SideRecord], Field(min_length=2, max_length=6)]
    marks: Annotated[list[Mark], Field(max_length=MOST_MARKS)]


class MemberRecord(BaseModel):
    name: Name
    is_me: bool = False


class ClubGameRecord(BaseModel):
    players: tuple[Count, Count]  # Places among the members.
    game: Name
    factions: tuple[Name, Name]
    scores: tuple[Score, Score]
    winner: Literal[0, 1] | None
    played: Date


class ClubRecord(BaseModel):
    """Its events, rulesets and the player's own lists have files of their own, and are named by their ids."""

    format: Literal["muster-club"] = "muster-club"
    version: Literal[1] = 1
    id: Id
    name: Name
    description: Label = ""
    created: Date
    members: Annotated[list[MemberRecord], Field(min_length=1, max_length=MOST_MEMBERS)]
    games: Annotated[list[ClubGameRecord], Field(max_length=MOST_GAMES)] = []
    events: list[Id] = []
    rulesets: list[Id] = []
    lists: list[Id] = []


class OwnedRecord(BaseModel):
    game: Name
    faction: Name
    model: Name = ""  # Its key, where a ruleset has renamed it since.
    name: Name
    owned: Annotated[int, Field(ge=0, le=MOST_OWNED)]
    painted: Annotated[int, Field(ge=0)]


class CollectionRecord(BaseModel):
    format: Literal["muster-collection"] = "muster-collection"
    version: Literal[1] = 1
    models: Annotated[list[OwnedRecord], Field(max_length=2 * MOST_KINDS)]
