"""The shape of the fixture files. docs/fixtures.md explains each key."""

from typing import Annotated, Literal

from pydantic import Field, StringConstraints, model_validator

from factions.campaign import CampaignSpec
from factions.names import did_you_mean
from factions.spec import ChangeSpec, Id, Small, Spec
from factions.table import ConditionSpec, ModifierSpec, TableSpec

Word = Annotated[str, StringConstraints(pattern=r"^\w{1,30}$", to_lower=True)]
Sum = int | str  # A number or a formula.
Kind = Literal["gear", "model", "squad", "group"]
Miniature = Literal["", "instead", "extra"]
Style = Literal["plain", "sleek", "stencil", "rugged"]
Colour = Annotated[str, StringConstraints(pattern=r"^#[0-9a-f]{6}$")]
EMBLEM = r"^[-0-9.,\sMmLlHhVvCcSsQqTtAaZz]{0,2000}$"  # An SVG path, in a box of 48 by 48.
Emblem = Annotated[str, StringConstraints(pattern=EMBLEM)]
CHEVRONS = "M6 20 24 5l18 15v9L24 14 6 29zM6 36l18-15 18 15v9L24 30 6 45z"


class SlotSpec(Spec):
    like: str = ""
    name: str = ""
    source: str | list[str] = Field(default="", alias="from")
    borrow: list[str] = []
    least: int = 0
    max: int | Literal["any"] = 1
    per: str = ""
    price: int | Literal["listed", "free"] = "listed"
    required: bool = False
    default: str = ""
    distinct: bool = False
    when: str = ""
    each: bool = False
    later: bool = False
    prefer: str = ""
    tags: list[Id] = []
    note: str = ""


class HoldSpec(Spec):
    cost: int | None = None
    values: dict[str, Sum] = {}


class ShareSpec(Spec):
    source: str = Field(alias="from")
    what: str


class EntrySpec(Spec):
    name: str = ""
    aliases: list[str] = []
    kind: Kind = "gear"
    role: str = ""
    page: str = ""
    text: str = ""
    form: str = ""
    cost: Annotated[int, Field(ge=0)] | Literal["unknown"] = 0
    tags: list[str] = []
    stats: dict[str, str] = {}
    keywords: list[str] = []
    grants: list[str] = []
    replaces: str = ""
    changes: list[ChangeSpec] = []
    slots: dict[Id, SlotSpec] = {}
    holds: str | dict[str, HoldSpec] = {}
    starts: dict[str, int] = {}
    only: str = ""
    helps: str = ""
    goes_with: str = ""
    repeats: bool = False
    uses: int = 0
    values: dict[str, Sum] = {}
    lends: str = ""
    shares: ShareSpec | None = None
    summons: list[str] = []
    odds: dict[str, int] = {}
    brackets: bool = False
    miniature: Miniature = ""


class ValueSpec(Spec):
    formula: Sum = Field(alias="is")
    unknown: bool = False
    label: str = ""
    show: str = ""


class LimitSpec(Spec):
    subject: str = Field(default="roster", alias="for")
    when: Sum = 1
    measure: Sum
    min: Sum | None = None
    max: Sum | None = None
    message: str
    page: str = ""
    notice: bool = False
    meter: str = ""

    @model_validator(mode="after")
    def needs_a_bound(self) -> "LimitSpec":
        if self.min is None and self.max is None:
            raise ValueError("a limit needs 'min' or 'max'")
        return self


class StateSpec(Spec):
    """Something that happens to models in play."""

    name: str
    text: str
    subject: str = Field(default="model", alias="for")
    health: int | None = None
    fallen: list[str] = []
    turns: list[int] = []
    lasting: bool = False
    add: dict[str, int] = {}
    set: dict[str, str] = {}
    attacking: list[ModifierSpec] = []
    attacked: list[ModifierSpec] = []


Inches = Annotated[float, Field(ge=0, le=200)]


class TermSpec(Spec):
    """A reminder of one of the book's core rules."""

    name: str
    aliases: list[str] = []
    page: str = ""
    text: str


class MapSpec(Spec):
    name: str = ""
    size: tuple[Inches, Inches]
    zones: Annotated[list[tuple[Small, Inches, Inches, Inches, Inches]], Field(max_length=24)] = []
    markers: Annotated[list[tuple[Inches, Inches]], Field(max_length=24)] = []
    grid: Annotated[int, Field(ge=1, le=12)] = 1
    text: str = ""


class MetBySpec(Spec):
    """An objective that follows from another's count."""

    objective: Id
    least: Annotated[int, Field(ge=1, le=99)]
    ahead: bool = False  # The count must also pass every opponent's.


class ObjectiveSpec(Spec):
    name: str
    points: int = 0
    most: Annotated[int, Field(ge=1, le=99)] = 1
    ends: bool = False
    contested: bool = False
    one_team: bool = False
    met_by: MetBySpec | None = None
    needs: str = ""


class PoolSpec(Spec):
    """Claims that draw on one supply. Each side's `own`, with the other sides' `others`, weigh at most `most`."""

    says: str
    own: dict[Id, int]
    others: dict[Id, int] = {}
    most: int


class SecretSpec(Spec):
    deck: Id
    draw: Annotated[int, Field(ge=1, le=6)] = 1
    points: int


class SecretCardSpec(Spec):
    name: str
    setup: str = ""
    reveal: str = ""
    rules: list[str] = []
    victory: str


class DeckSpec(Spec):
    name: str
    page: str = ""
    cards: Annotated[dict[Id, SecretCardSpec], Field(min_length=1, max_length=60)]


class FatesSpec(Spec):
    """What a unit's worth is multiplied by."""

    wiped: int = 0
    broken: int = 0
    half: int | None = None
    fit: int = 0

    def factors(self) -> dict[str, int]:
        half = self.fit if self.half is None else self.half
        return {"wiped": self.wiped, "broken": self.broken, "half": half, "fit": self.fit}


class ScoringSpec(Spec):
    enemy: FatesSpec = FatesSpec()
    own: FatesSpec = FatesSpec()
    intruders: int = 0  # Each enemy unit in your deployment area.
    invaders: int = 0  # Each of yours in the enemy's.
    at_home: int = 0
    alive_bonus: int = 0  # Percent.

    @property
    def scores_areas(self) -> bool:
        return bool(self.intruders or self.invaders or self.at_home)


class ScenarioSpec(Spec):
    name: str
    page: str = ""
    summary: str = ""
    players: Annotated[int, Field(ge=2, le=6)] = 2
    also_for: list[Annotated[int, Field(ge=2, le=6)]] = []
    teams: bool = False
    size: int = 0
    turns: Small = 0
    rolls: dict[int, Annotated[int, Field(ge=1, le=6)]] = {}
    setup: list[str] = []
    rules: list[str] = []
    maps: Annotated[dict[Id, MapSpec], Field(max_length=6)] = {}
    scoring: ScoringSpec = ScoringSpec()
    objectives: Annotated[dict[Id, ObjectiveSpec], Field(max_length=20)] = {}
    pools: Annotated[list[PoolSpec], Field(max_length=12)] = []
    secrets: SecretSpec | None = None
    summons: Annotated[list[str], Field(max_length=6)] = []
    level: str = ""
    missions: Annotated[list[list[Id]], Field(max_length=6)] = []
    deployments: dict[Id, dict[Id, Id]] = {}
    reserves: Small = 0
    split: Small = 0

    @model_validator(mode="after")
    def names_its_own_objectives(self) -> "ScenarioSpec":
        named = [one.met_by.objective for one in self.objectives.values() if one.met_by]
        named += [name for pool in self.pools for name in (*pool.own, *pool.others)]
        for name in named:
            if name not in self.objectives:
                raise ValueError(f"it has no objective '{name}'.{did_you_mean(name, self.objectives)}")
        return self


class FileSpec(Spec):
    """What any fixture file may hold."""

    lists: dict[Id, EntrySpec] = {}
    entries: dict[Id, dict[Id, EntrySpec]] = {}
    slots: dict[Id, SlotSpec] = {}
    values: dict[str, Sum | ValueSpec] = {}
    limits: dict[Id, LimitSpec] = {}
    states: dict[Id, StateSpec] = {}
    roster: EntrySpec = EntrySpec()
    banned: list[str] = []
    scenarios: dict[Id, ScenarioSpec] = {}
    decks: dict[Id, DeckSpec] = {}
    conditions: dict[Id, ConditionSpec] = {}
    table: TableSpec = TableSpec()
    caps: dict[str, Annotated[int, Field(ge=0)]] = {}


class FactionSpec(FileSpec):
    name: str
    aliases: list[str] = []
    summary: str = ""
    page: str = ""
    colour: Colour = "#475569"
    emblem: Emblem = ""


class CardsSpec(Spec):
    models: Id
    abilities: Id | None = None
    keywords: Id | None = None
    # A game that was written for release 1 gives neither of these, and relies on the defaults.
    details: dict[Id, str] = {"base": "Base", "squadlink": "Squadlink", "version": "Card version"}
    per: Annotated[int, Field(gt=0)] = 500
    attacks: dict[Id, dict[str, list[str] | Literal["any"]]] = {}
    open_to: dict[Id, list[Id]] = {}
    keys: list[str] = []
    needed: list[str] = []  # The stats that play needs, which the form asks for first.


class PlaySpec(Spec):
    turns: int = 0
    actions: str = "Acted"
    special: str = ""
    special_for: str = "model"
    dice: str = ""
    results: dict[int, str] = {}
    draw_under: int = 1
    scenario: str = ""
    turn_word: str = "Turn"
    score_word: str = "points"
    spent: str = ""
    worth: str = ""
    asks_places: bool = False
    returned: Literal["units", "losses"] = "units"


class EventsSpec(Spec):
    """The book's own tournament format."""

    rank_by: Literal["results", "score"] = "results"
    most_score: Small = 0
    rounds: dict[int, Small] = {}  # By the most players.
    minutes: dict[int, Annotated[int, Field(ge=1, le=1440)]] = {}  # By the most points.


class WordsSpec(Spec):
    """What players write in their lists, beside the names of entries."""

    points: Annotated[list[Word], Field(max_length=20)] = ["points", "point", "pts", "pt", "p"]
    squads: Annotated[list[Word], Field(max_length=20)] = ["unit", "squad"]
    leaders: Annotated[list[Word], Field(max_length=20)] = ["leader", "general", "commander", "warlord"]
    short: Annotated[dict[Word, Word], Field(max_length=50)] = {}


class GameSpec(FileSpec):
    name: str
    aliases: list[str] = []
    summary: str = ""
    credit: str = ""
    order: int = 100
    style: Style = "plain"
    colour: Colour = "#2f4a73"
    emblem: Emblem = CHEVRONS
    example: str = ""
    currency: str = "points"
    roster_word: str = "force"
    unit_word: str = "unit"
    page_word: str = "p."
    words: WordsSpec = WordsSpec()
    size: Annotated[int, Field(gt=0)]
    sizes: dict[int, str] = {}
    stats: dict[str, str] = {}
    weapon_stats: dict[str, str] = {}
    headings: dict[str, str] = {}
    phrases: dict[Id, str] = {}
    badges: dict[Id, str] = {}
    unchecked: list[str] = []
    cards: CardsSpec | None = None
    play: PlaySpec = PlaySpec()
    events: EventsSpec = EventsSpec()
    campaign: CampaignSpec | None = None
    odds: str = ""
    sparring: Annotated[list[str], Field(max_length=6)] = []

    @property
    def currency_words(self) -> set[str]:
        currency = self.currency.casefold()
        return {currency, currency.removesuffix("s"), *self.words.points} - {""}

    def heading(self, stat: str) -> str:
        return self.headings.get(stat, stat)


class StarterSpec(Spec):
    name: str
    size: Annotated[int, Field(gt=0)]
    how: str
    units: str  # A text list, without its game, faction, limit and name.


class StartersSpec(Spec):
    """What a newcomer is told of one faction."""

    plays: str = ""
    first: bool = False
    lists: dict[Id, StarterSpec] = {}


class MeaningSpec(Spec):
    name: str
    text: str = ""


class GuideSpec(Spec):
    """Prose for the reference pages."""

    readings: dict[str, str] = {}
    aid: dict[str, list[str]] = {}
    terms: dict[str, dict[Id, TermSpec]] = {}
    meanings: dict[str, MeaningSpec] = {}
    starters: dict[Id, StartersSpec] = {}

    def on(self, faction: str) -> StartersSpec:
        return self.starters.get(faction, StartersSpec())
