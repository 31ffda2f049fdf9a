"""A campaign as a download holds it, beside its event. Anyone can write one, so all of it is checked."""

from typing import Annotated, Literal

from pydantic import AfterValidator, AwareDatetime, BaseModel, Field, model_validator

from rosters.campaigns.accounts import MOST_LINES
from rosters.campaigns.earned import body_of
from rosters.campaigns.ledger import Kind, Line
from rosters.campaigns.rewards import OUTCOMES
from rosters.campaigns.story import MOST_POSTS
from rosters.campaigns.territories import MOST_MOVES, MOST_TERRITORIES
from rosters.engine import bounds
from rosters.events.rounds import MOST_ROUNDS
from rosters.formats.roster_json import RosterDocument

Words = Annotated[str, Field(max_length=bounds.NOTES), AfterValidator(lambda text: bounds.UNPRINTABLE.sub("", text))]
Name = Annotated[Words, Field(max_length=bounds.NAME)]
Amount = Annotated[int, Field(ge=-1000 * bounds.POINTS, le=1000 * bounds.POINTS)]
Place = Annotated[int, Field(ge=0, le=MOST_LINES)]
RoundNumber = Annotated[int, Field(ge=0, le=MOST_ROUNDS)]
UnitId = Annotated[str, Field(pattern="^[a-z0-9]{0,16}$")]


class LineRecord(BaseModel):
    kind: Kind
    cause: Words
    money: Amount
    xp: Amount
    unit: UnitId
    name: Words
    thing: Annotated[str, Field(max_length=bounds.LIST_BYTES, pattern="^[^\x00]*$")]
    figure: Amount
    round: RoundNumber
    is_by_organiser: bool
    void_because: Words
    created: AwareDatetime
    aftermath: Place | None  # Its place among the warband's.

    @model_validator(mode="after")
    def names_the_dead(self) -> "LineRecord":
        try:
            if self.kind == Kind.DIED:
                bounds.check_units([body_of(Line(self.kind, "", thing=self.thing))[1]], 1)
        except (KeyError, TypeError):
            raise ValueError("a death names nobody") from None
        return self


class AftermathRecord(BaseModel):
    round: RoundNumber
    has_table: bool
    rolls: dict[UnitId, Annotated[list[tuple[Place, bool]], Field(max_length=6)]]
    is_applied: bool
    outcome: Literal["win", "draw", "loss", "bye", ""]
    pay: dict[Name, Amount]
    win_xp: Place
    fought: list[UnitId]
    rent: Amount
    moves_seen: Place

    @model_validator(mode="after")
    def has_its_terms(self) -> "AftermathRecord":
        if self.is_applied and self.pay.keys() != OUTCOMES.keys():
            raise ValueError("a battle that is settled lacks its rates of pay")
        return self


class WarbandRecord(BaseModel):
    faction: Name
    roster: RosterDocument | None
    benched: Annotated[list[UnitId], Field(max_length=bounds.UNITS)]
    lines: Annotated[list[LineRecord], Field(max_length=MOST_LINES)]
    aftermaths: Annotated[list[AftermathRecord], Field(max_length=MOST_LINES)]


class MoveRecord(BaseModel):
    territory: Name
    round: RoundNumber  # With `player`, the table of a stake.
    player: Name
    is_a_stake: bool
    why: Name
    created: AwareDatetime


class CampaignRecord(BaseModel):
    territories: Annotated[
        dict[Name, Annotated[int, Field(ge=0, le=bounds.POINTS)]], Field(max_length=MOST_TERRITORIES)
    ]
    moves: Annotated[list[MoveRecord], Field(max_length=MOST_MOVES)]
    posts: Annotated[list[tuple[Name, Words, AwareDatetime]], Field(max_length=MOST_POSTS)]
