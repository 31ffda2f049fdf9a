"""Whether Veterans lets a player who loses the first two games have an even fight in the sixth. It is a model."""

import statistics
from collections.abc import Iterator
from random import Random

from bench.heavy import Figure
from builder.paths import game_folders
from factions.catalogue import Catalogue
from factions.library import Library
from rosters.campaigns import earned, rewards, sets, trade
from rosters.campaigns.ledger import Book, Kind, Line
from rosters.engine import edits
from rosters.engine.evaluate import evaluate, reevaluate
from rosters.engine.finish import finish
from rosters.engine.report import Report
from rosters.odds.worth import Valuer

ARMIES = {"star-breach": ("legion-of-mankind", "the-hive", "coven-empire"), "starship-troopers": ("arachnids",)}
CAMPAIGNS = 90  # In each game.
FALLS = {"win": 0.25, "loss": 0.55}  # The chance of each unit.


class Player:
    """It hires more of the kinds that it began with, and takes the dearest advance that it can."""

    def __init__(self, start: Report, dice: Random) -> None:
        self.start, self.dice, self.roster = start, dice, start.roster
        self.lines = [Line(Kind.INCOME, "", start.roster.limit)]

    @property
    def report(self) -> Report:
        return earned.as_earned(self.start.catalogue, self.roster, Book(self.lines), self.start)

    def hire(self) -> bool:
        report, book = self.report, Book(self.lines)
        kinds = earned.earners(self.start)
        missing = [one for one in kinds if all(one.entry is not unit.entry for unit in earned.earners(report))]
        for kind in [*missing, *self.dice.sample(kinds, len(kinds))]:
            more = reevaluate(report, edits.add(report.roster, self.start.paths[kind.id][-2].id, kind.selection.copy()))
            is_within = more.total <= earned.most_to_field(more, self.start.roster.limit)
            if is_within and trade.treasury(book, more) >= 0 and not more.worse_than(report):
                self.roster = more.roster
                return True
        return False

    def field(self) -> Report:
        while self.hire():
            pass
        self.lines += trade.pending(Book(self.lines), self.report)
        return earned.fielded(self.report, Book(self.lines), (), self.start.roster.limit)

    def settle(self, fielded: Report, outcome: str, fallen: set[str], kills: int, behind: int) -> None:
        rules = trade.rules_in(fielded)
        showings = [rewards.Showing(unit.id, "", unit.id in fallen) for unit in earned.earners(fielded)]
        for killer in self.dice.choices(showings, k=kills) if showings else ():
            killer.kills += 1
        for showing in showings:
            while showing.fell and (table := rewards.fates(rules, showing.rolls)[1]):
                showing.rolls.append((self.dice.randint(1, table.sides), False))
        self.lines += rewards.after_battle(self.report, self.lines, showings, outcome, self.start.roster.limit, behind)
        report, book = self.report, Book(self.lines)
        for unit in earned.earners(report):
            able = {
                mark: one.xp
                for mark, one in earned.advances_for(report, book, unit).items()
                if one.xp <= book.xp[unit.id]
            }
            if able:
                self.lines.append(earned.advancing(report, book, unit, max(able, key=able.__getitem__)))


def sixth_game(start: Report, valuer: Valuer, dice: Random) -> float:
    """The loser's worth against the winner's. From the third game, each wins in proportion to its worth squared."""
    players = [Player(start, dice), Player(start, dice)]
    for game in range(6):
        lists = [player.field() for player in players]
        worth = [valuer.of_list(one) for one in lists]
        has_won = game >= 2 and dice.random() < worth[0] ** 2 / (worth[0] ** 2 + worth[1] ** 2)
        outcomes = ["win", "loss"] if has_won else ["loss", "win"]
        fallen = [
            {unit.id for unit in earned.earners(lists[at]) if dice.random() < FALLS[outcomes[at]]} for at in (0, 1)
        ]
        wealth = [Book(player.lines).wealth for player in players]
        for at, player in enumerate(players if game < 5 else ()):
            player.settle(lists[at], outcomes[at], fallen[at], len(fallen[1 - at]), max(wealth) - wealth[at])
    return worth[0] / worth[1]


def ratios(rules: Catalogue, factions: tuple[str, ...]) -> Iterator[float]:
    dice = Random(1)
    for faction in factions:
        empty = evaluate(rules, edits.new_roster(rules, rules.factions[faction], rules.game.size))
        start = finish(empty).proposals[0]
        valuer = Valuer(start)
        yield from (sixth_game(start, valuer, dice) for _ in range(CAMPAIGNS // len(factions)))


def figures() -> Iterator[Figure]:
    library = Library(game_folders())
    for game, factions in ARMIES.items():
        found = list(ratios(sets.with_set(library, library.book(game), "veterans"), factions))
        tenth, *_, ninth = statistics.quantiles(found, n=10)
        mean = statistics.mean(found)
        what = f"Veterans, {library.book(game).name}: how uneven game six is, after losing two"
        yield what, 100 * abs(1 - mean), 5, "%", f"a mean of {mean:.2f}; 8 in 10 are {tenth:.2f} to {ninth:.2f}"
