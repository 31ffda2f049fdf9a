"""A roster as it stands on the table. A battle stores it as JSON, so a new field needs a default."""

from dataclasses import dataclass, field, replace
from typing import Any

from pydantic import TypeAdapter

from factions.catalogue import Entry
from factions.names import in_currency
from factions.ranges import amount, low
from factions.schema import ScenarioSpec
from factions.selectors import parse_selector
from rosters.battles.parts import parts_for_force, parts_for_unit
from rosters.battles.states import stats_by_states
from rosters.engine.arrivals import arrived, arriving
from rosters.engine.evaluate import evaluate
from rosters.engine.kit import Item
from rosters.engine.measures import Place, tally
from rosters.engine.report import Path, Report, Unit
from rosters.odds.arms.model import Arms
from rosters.odds.registry import arms_of
from rosters.sheets.model import Group, Profile, Rule
from rosters.sheets.profiles import Describer

MOST_ORDERS = 12


@dataclass
class Use:
    """One tick for something that is used once, and what that takes off its unit's worth."""

    key: str
    name: str
    rule: str
    cost: int = 0
    spent_by: list[str] = field(default_factory=list)  # Other ticks that spend it, as a bomb does its payload.


@dataclass
class Tracker:
    """One model's health; or, for like one-hit models in a squad, how many still stand."""

    id: str
    profile: Profile
    most: int  # 0 while no card gives it.
    counts_models: bool
    states: list[dict[str, Any]]
    stats: dict[str, dict[str, str]]
    uses: list[Use]
    arms: Arms | None = None


@dataclass
class Piece:
    """What takes orders and gives up points: a squad, or a model on its own."""

    id: str
    profile: Profile
    within: str
    worth: int
    orders: int
    special: bool
    trackers: list[Tracker]
    entry: str = ""
    uses: list[Use] = field(default_factory=list)  # A squad's own.
    bounty: int = 1  # Multiplies its worth once it is wiped out.
    recycles: bool = False
    is_scenery: bool = False  # No unit: it scores only when it is destroyed or closed.
    closes: bool = False
    joins: str = ""  # The piece that it is part of, until its player names another.
    parts: list[str] = field(default_factory=list)  # Those of the table that are for it.

    @property
    def name(self) -> str:
        return f"{self.profile.title} “{self.profile.nickname}”" if self.profile.nickname else self.profile.title

    @property
    def size(self) -> int:
        return sum(tracker.most if tracker.counts_models else 1 for tracker in self.trackers)

    @property
    def every_use(self) -> list[Use]:
        return [*self.uses, *(use for tracker in self.trackers for use in tracker.uses)]


@dataclass
class Army:
    title: str
    faction: str
    colour: str
    spent: str
    verdict: str
    notes: list[tuple[str, str]]  # The roster's and its groups', each with whose it is.
    own: list[Group]
    uses: list[Use]
    pieces: list[Piece]
    arrivals: list[Piece]
    rules: dict[str, Rule]
    weapon_columns: list[str]
    specials: int
    level: int
    options: list[str]
    extra_turn: int  # The D6 on which it may have one.
    barred: list[str]  # The objectives that it lacks the means for.
    parts: list[str] = field(default_factory=list)
    misfit: str = ""  # Why it is not legal at the scenario's size.


ARMY = TypeAdapter(Army)


def uses_in(owner_id: str, profile: Profile, spendable: dict[str, Item]) -> list[Use]:
    """`spendable` is by name."""
    uses = []
    for line in profile.lines:
        count = line.uses * profile.count or (line.name in spendable)
        uses += [Use(f"{owner_id} used {line.name} {n}", line.name, line.rule) for n in range(count)]
    for use in uses:
        if item := spendable.get(use.name):
            contents = {grant.name + grant.entry.mark for grant in item.entry.grants}
            use.cost, use.spent_by = item.cost, [other.key for other in uses if other.name in contents]
    return uses


class Musterer:
    def __init__(self, report: Report) -> None:
        self.report, self.describer = report, Describer(report, with_picks=True)
        self.play, models = report.catalogue.game.play, report.root.models()
        self.fallen = {}
        for state in report.faction.states:
            groups = ([m.id for m in models if parse_selector(text).matches(m.kit.tags)] for text in state.fallen)
            self.fallen[state.name] = next(filter(None, groups), [])

    def value(self, path: Path, name: str, otherwise: int) -> int:
        faction = self.report.faction
        return low(Place(faction, self.report.roster.limit, path).value(name)) if name in faction.values else otherwise

    def spendable(self, unit: Unit) -> dict[str, Item]:
        items = [item for item in unit.kit.items if item.cost] if self.play.spent else []
        return {i.name + i.entry.mark: i for i in items if parse_selector(self.play.spent).matches(i.tags)}

    def tracker(self, path: Path, alike: list[Unit]) -> Tracker:
        profile, unit, game = self.describer.profile(path, alike), path[-1], self.report.catalogue.game
        states = [state for state in self.report.faction.states if parse_selector(state.subject).matches(unit.kit.tags)]
        stats = stats_by_states({name: stat.value for name, stat in unit.kit.stats.items()}, states)
        counts_models = profile.health == 1
        if len(alike) == 1 and unit.entry.kind == "model":
            profile.number = self.report.numbers.get(unit.id, 0)
        return Tracker(
            id=unit.id,
            profile=profile,
            most=profile.count if counts_models else profile.health or int(not game.cards),
            counts_models=counts_models,
            states=[s.model_dump(exclude={"subject", "add", "set"}) | {"fallen": self.fallen[s.name]} for s in states],
            stats={game.heading(name): values for name, values in stats.items()},
            uses=uses_in(unit.id, profile, self.spendable(unit)),
            arms=arms_of(self.report, unit),
        )

    def pieces(self, path: Path) -> list[Piece]:
        unit = path[-1]
        if unit.entry.kind == "group":
            return [piece for inner in unit.units for piece in self.pieces((*path, inner))]
        is_squad, trackers = unit.entry.kind == "squad" and bool(unit.units), []
        for alike in unit.alike() if is_squad else ():
            one_hit = self.value((*path, alike[0]), "health", 1) == 1
            trackers += [
                self.tracker((*path, same[0]), same) for same in ([alike] if one_hit else [[m] for m in alike])
            ]
        trackers = trackers or [self.tracker(path, [unit])]
        profile = self.describer.profile(path) if is_squad else trackers[0].profile
        may_act_specially = parse_selector(self.play.special_for).matches(unit.kit.tags)
        piece = Piece(
            id=unit.id,
            profile=profile,
            within=self.report.called(path[-2]) if len(path) > 2 else "",
            worth=self.value(path, "vp", unit.cost),
            orders=min(self.value(path, "orders", 1), MOST_ORDERS),
            special=bool(self.play.special and self.value(path, "special", may_act_specially)),
            trackers=trackers,
            entry=unit.entry.id,
            uses=uses_in(unit.id, profile, self.spendable(unit)) if is_squad else [],
            bounty=self.value(path, "bounty", 1),
            recycles=is_squad and bool(self.value(path, "recycles", 0)),
            is_scenery=bool(self.value(path, "scenery", 0)),
            closes=bool(self.value(path, "closes", 0)),
            joins=self.first_host(path) if self.value(path, "joins", 0) else "",
            parts=parts_for_unit(self.report.catalogue, self.report.root, unit),
        )
        return [piece]

    def first_host(self, path: Path) -> str:
        """The nearest squad, or else the nearest model that stands alone."""
        for group in reversed(path[:-1]):
            units = sorted(group.walk(), key=lambda unit: unit.entry.kind != "squad")
            for unit in (unit for unit in units if unit.entry.kind != "group"):
                if not self.value(self.report.paths[unit.id], "joins", 0):
                    return unit.id
        return ""

    def arrivals(self, more: list[Entry]) -> list[Piece]:
        """Models that the roster or the scenario can bring in play. They were not paid for, so are worth nothing."""
        found = []
        for after, path in (*arriving(self.report), *(arrived(self.report, entry) for entry in more)):
            theirs = Musterer(after)
            found += theirs.pieces(path)
            self.describer.rules |= theirs.describer.rules
        return [replace(piece, worth=0, joins="") for piece in found]


def misfit(report: Report, scenario: ScenarioSpec) -> str:
    """A list is legal at its own limit, which may not be the scenario's."""
    if scenario.size in (0, report.roster.limit) or report.verdict == "illegal":
        return ""
    judged = evaluate(report.catalogue, replace(report.roster, limit=scenario.size))
    if judged.verdict != "illegal":
        return ""
    return f"{scenario.name} is for {scenario.size} {report.catalogue.game.currency}. {judged.problems[0].message}"


def army_of(report: Report, scenario: ScenarioSpec) -> Army:
    musterer, game, root = Musterer(report), report.catalogue.game, (report.root,)
    own = musterer.describer.profile(root)
    groups = (unit for unit in report.root.walk() if unit.entry.kind == "group" and unit is not report.root)
    notes = [(report.title, report.roster.notes), *((report.called(unit), unit.selection.notes) for unit in groups)]
    needs = {name: one.needs for name, one in scenario.objectives.items() if one.needs}
    return Army(
        title=report.title,
        faction=report.faction.name,
        colour=report.faction.colour,
        spent=in_currency(amount(report.root.price), game.currency),
        verdict=report.standing,
        notes=[(whose, text) for whose, text in notes if text],
        own=own.gear,
        uses=uses_in("game", own, {}),
        pieces=musterer.pieces(root),
        arrivals=musterer.arrivals([report.catalogue.entries[name] for name in scenario.summons]),
        rules=musterer.describer.rules,
        weapon_columns=list(map(game.heading, game.weapon_stats)),
        specials=musterer.value(root, "specials", 0),
        level=musterer.value(root, scenario.level, 1) if scenario.level else 0,
        options=list(report.roster.options),
        extra_turn=musterer.value(root, "extra_turn", 0),
        barred=[name for name, text in needs.items() if not tally(report.root, "count", parse_selector(text))],
        parts=parts_for_force(report.catalogue.table, report.root),
        misfit=misfit(report, scenario),
    )
