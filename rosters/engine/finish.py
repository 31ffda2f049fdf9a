"""Finish my list: the best few of several attempts, or what stands in their way."""

from collections import Counter
from collections.abc import Hashable, Iterable
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from factions.names import in_currency, key, listing, plural
from factions.ranges import ANY
from rosters.engine.evaluate import reevaluate
from rosters.engine.miniatures import Owned
from rosters.engine.offers import recruits
from rosters.engine.reasons import why_not_held
from rosters.engine.report import Report, Unit
from rosters.engine.roster import Selection
from rosters.engine.search import ALL_ROUND, ELITE, NUMBERS, Search, Style
from rosters.engine.trial import WORK
from rosters.engine.worth import Worth

ATTEMPTS = 8  # In each style.
ENOUGH = 4  # Attempts in one style that reach the limit.
PROPOSALS = 3
LARGEST = 4  # A large list gets up to so many times the work.


class Reason(NamedTuple):
    kind: str
    why: str


@dataclass(frozen=True)
class Finished:
    proposals: list[Report]  # Best first.
    obstacles: list[str]  # Why there are none, or why they fall short.
    cards: list[str]  # The models whose cards would help.
    reasons: list[Reason] = field(default_factory=list)  # One for each proposal.


def make_up(report: Report) -> frozenset[tuple[str, int]]:
    return frozenset(Counter(unit.entry.id for unit in report.root.walk()).items())


def likeness(report: Report) -> Hashable:
    """What lists share if they differ only in their order."""
    return frozenset(Counter(unit.likeness() for unit in report.roster.units).items())


def best_of(results: list[Report], valuer: Worth | None = None) -> list[Report]:
    """The different ones that are near the limit: those that all but reach the best total first, and then by worth."""
    most = max((one.total for one in results), default=0)
    near = {likeness(one): one for one in results if (most - one.total) * 10 <= one.roster.limit}
    return sorted(
        near.values(),
        key=lambda one: (max(200 * (most - one.total), one.roster.limit), -valuer.of_list(one) if valuer else 0),
    )


def size_of(report: Report) -> int:
    return len(report.root.models())


def of_each_kind(ranked: list[Report], styles: dict[Report, Style], valuer: Worth) -> list[tuple[Report, Reason]]:
    """The all-round one is the best of its style that leaves room for a smaller and a larger list."""
    if not ranked:
        return []
    full = [one for one in ranked if 200 * (max(r.total for r in ranked) - one.total) <= one.roster.limit]
    sizes = [size_of(one) for one in ranked]
    first = max(full, key=lambda one: (min(sizes) < size_of(one) < max(sizes), styles[one] is ALL_ROUND))
    best = max(first.root.models(), key=lambda model: valuer.of_unit(first, model))
    count, currency = size_of(first), first.catalogue.game.currency
    kinds = f"{plural(count, 'model')} of {plural(len({model.entry.id for model in first.root.models()}), 'kind')}"
    why = (
        f"Of the lists that Muster found, this one is best at dealing damage and at surviving it. It has {kinds}. "
        f"Its strongest model is {best.entry.name}."
    )
    if not valuer.has_odds:
        why = f"It has {kinds} that belong together. Muster has no odds to compare them by."
    chosen = [(first, Reason(ALL_ROUND.name, why))]
    for style, sign in ((ELITE, -1), (NUMBERS, 1)):
        fitting = [one for one in ranked if sign * (size_of(one) - count) > 0]
        if one := max(
            fitting, key=lambda one: (10 * abs(size_of(one) - count) >= count, styles[one] is style), default=None
        ):
            gain = "It has fewer and stronger models." if sign < 0 else "It has more models to act and hold ground."
            each = in_currency(round(one.total / size_of(one)), currency)
            why = f"{gain} It has {plural(size_of(one), 'model')}, which cost {each} on average."
            chosen.append((one, Reason(style.name, why)))
    rest = [one for one in ranked if one not in dict(chosen)]
    rest.sort(key=lambda one: make_up(one) == make_up(first))
    chosen += [(one, Reason("Another way", "About the same size, with other models or gear.")) for one in rest]
    return chosen[:PROPOSALS]


def tidied(unit: Unit, start: Report) -> Selection:
    """Puts the added units in the order of the faction's list, after the player's own."""
    order = {entry_id: place for place, entry_id in enumerate(unit.entry.holds)}

    def place(inner: Unit) -> tuple[int, list[str]]:
        return (
            (-1, []) if inner.id in start.paths else (order.get(inner.entry.id, ANY), sorted(inner.selection.choices))
        )

    return replace(unit.selection, units=tuple(tidied(inner, start) for inner in sorted(unit.units, key=place)))


def cards_needed(report: Report, excluded: frozenset[str]) -> list[str]:
    """The models whose cards would let the search go further."""
    if report.gaps or report.total >= report.roster.limit:
        return list(dict.fromkeys(gap.model for gap in report.gaps))
    entries = (e for e in recruits(report, report.root) if not why_not_held(report.shelf, report.root, e))
    lacking = (e for e in entries if e.id not in excluded and e.key not in report.shelf.cards)
    return [e.name for e in lacking if e.cost is None or e.unknown_tags]


def about_cards(report: Report, names: list[str]) -> list[str]:
    """One that is entered is not asked for again, only what it lacks."""
    entered = [gap for gap in report.gaps if report.shelf.model_key(gap.model) in report.shelf.cards]
    missing = [name for name in names if name not in {gap.model for gap in entered}]
    asks = [f"Muster uses only models whose values it knows. Enter a card for {listing(missing, 'or')}."] * bool(
        missing
    )
    return asks + [f"The card of {gap.model} lacks its {gap.value}." for gap in entered]


def unmended(report: Report, reached: Report) -> list[str]:
    """The player's own problems come first, as they have never seen the list that the search reached."""
    left = {problem.key for problem in reached.problems}
    own = [problem for problem in report.problems if problem.key in left]
    return list(dict.fromkeys(problem.message for problem in own or reached.problems))


def finish(
    report: Report, excluded: Iterable[str] = (), owned: Owned | None = None, against: Report | None = None
) -> Finished:
    """Up to three legal completions that keep every choice. They add no `excluded` id, and only what is `owned`."""
    search, styles = Search(report, frozenset(excluded), owned, against), dict[Report, Style]()
    share, ran_out = WORK * min(LARGEST, max(1, search.limit // report.catalogue.game.size)) // 3, False
    if not search.valuer.has_odds:  # With no odds, a longer search has no better list to find.
        share = share * 2 // 3
    for style in (ALL_ROUND, ELITE, NUMBERS):
        search.work, full = share, 0
        for number in range(ATTEMPTS):
            before = search.work
            if (result := search.attempt(number, style)) and result.root.units:
                styles[result] = style
                full += result.total == search.limit
            ran_out |= number == 0 and search.work <= 0
            if search.work < (before - search.work) * 2 // 3 or full >= ENOUGH:
                break
    chosen = of_each_kind(best_of(list(styles), search.valuer), styles, search.valuer)
    best = [reevaluate(one, one.roster.with_root(tidied(one.root, report))) for one, _ in chosen]
    reached = best[0] if best else search.report
    cards = cards_needed(reached, search.excluded)
    cards = [name for name in cards if owned is None or reached.gaps or owned.get(key(name))]
    obstacles = unmended(report, reached)
    if not best:
        obstacles += list(search.hints)[:PROPOSALS]
    elif ran_out and reached.total < search.limit * 99 // 100:
        obstacles.append("The list is too large to finish in one go. Accept a proposal, and ask again.")
    elif owned is not None and reached.total < search.limit * 95 // 100:
        obstacles.append(f"With the models that you own, the list reaches {reached.total:,} of {search.limit:,}.")
    obstacles += about_cards(reached, cards)
    if not best and not obstacles:
        obstacles.append("None of the allowed units fits within the limit.")
    return Finished(best, obstacles, cards, [reason for _, reason in chosen])
