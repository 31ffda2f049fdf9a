"""A roster as it stands on the table."""

import json
from dataclasses import dataclass, field, replace

from builder.play.states import stats_by_states
from factions.ranges import low
from factions.selectors import parse_selector
from rosters.engine.arrivals import arriving
from rosters.engine.measures import Place
from rosters.engine.report import Path, Report, Unit
from rosters.sheets.model import Line, Profile
from rosters.sheets.profiles import Describer

MOST_ORDERS = 12


@dataclass
class Tracker:
    """One model's health; or, for like one-hit models in a squad, how many still stand."""

    profile: Profile
    most: int
    counts_models: bool
    states: str
    stats: str
    once: list[tuple[Line, range]]


@dataclass
class Piece:
    """What takes orders and gives up points: a squad, or a model on its own."""

    profile: Profile
    within: str
    worth: int
    orders: range
    special: bool
    trackers: list[Tracker] = field(default_factory=list)


class Table:
    def __init__(self, report: Report, describer: Describer) -> None:
        self.report, self.describer = report, describer
        self.special = parse_selector(report.catalogue.game.play.special_for)
        models = report.root.models()
        self.fallen = {}
        for state in report.faction.states:
            groups = ([m.id for m in models if parse_selector(text).matches(m.kit.tags)] for text in state.fallen)
            self.fallen[state.name] = next(filter(None, groups), [])

    def value(self, path: Path, name: str, otherwise: int) -> int:
        faction = self.report.faction
        return low(Place(faction, self.report.roster.limit, path).value(name)) if name in faction.values else otherwise

    def tracker(self, path: Path, alike: list[Unit]) -> Tracker:
        profile = self.describer.profile(path, alike)
        kit = path[-1].kit
        states = [state for state in self.report.faction.states if parse_selector(state.subject).matches(kit.tags)]
        told = [s.model_dump(exclude={"subject", "add", "set"}) | {"fallen": self.fallen[s.name]} for s in states]
        stats = stats_by_states({name: stat.value for name, stat in kit.stats.items()}, states)
        once = [(line, range(line.uses * profile.count)) for line in profile.lines if line.uses]
        stats = {self.report.catalogue.game.heading(name): values for name, values in stats.items()}
        counts_models = profile.health == 1
        most = profile.count if counts_models else profile.health or 1
        return Tracker(profile, most, counts_models, json.dumps(told), json.dumps(stats), once)

    def pieces(self, path: Path) -> list[Piece]:
        unit = path[-1]
        if unit.entry.kind == "group":
            return [piece for inner in unit.units for piece in self.pieces((*path, inner))]
        trackers = []
        for alike in unit.alike() if unit.entry.kind == "squad" else ():
            one_hit = self.value((*path, alike[0]), "health", 1) <= 1
            trackers += [
                self.tracker((*path, same[0]), same) for same in ([alike] if one_hit else [[m] for m in alike])
            ]
        trackers = trackers or [self.tracker(path, [unit])]
        piece = Piece(
            profile=self.describer.profile(path) if unit.entry.kind == "squad" else trackers[0].profile,
            within=self.report.called(path[-2]) if len(path) > 2 else "",
            worth=self.value(path, "vp", unit.cost),
            orders=range(min(self.value(path, "orders", 1), MOST_ORDERS)),
            special=bool(self.report.catalogue.game.play.special) and self.special.matches(unit.kit.tags),
            trackers=trackers,
        )
        return [piece]


def arrivals(report: Report, describer: Describer) -> list[Piece]:
    """Models that something in the roster can bring in play. They were not paid for, so are worth nothing."""
    found = []
    for after, path in arriving(report):
        theirs = Describer(after)
        found += Table(after, theirs).pieces(path)
        describer.rules |= theirs.rules
    return [replace(piece, worth=0) for piece in found]
