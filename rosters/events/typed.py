"""The card values that players typed, compared across an event's lists."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from rosters.engine.report import Report
from rosters.models import EventList

RIVALS_SHOWN = 5


class Typed(NamedTuple):
    name: str
    value: str
    dispute: str

    def __str__(self) -> str:
        return f"{self.name} {self.value}" + (f" (lists disagree: {self.dispute})" if self.dispute else "")


def card_values(report: Report) -> Iterator[list[str]]:
    """Each value typed for a fielded model, spelt one way so that lists can be compared."""
    spec = report.catalogue.game.cards
    for entry in {unit.entry.key: unit.entry for unit in report.root.walk()}.values():
        card = report.shelf.cards.get(entry.key)
        if not (spec and card):
            continue
        values = {"points": card.points, "availability": card.availability, **dict(card.stats)}
        values |= card.details
        if card.abilities is not None:
            names = sorted(report.shelf.ability(text, spec.abilities).name for text in card.abilities)
            values["abilities"] = ", ".join(names) or "none"
        for attack in card.attacks:
            parts = [*(f"{name} {value}" for name, value in sorted(attack.stats)), *sorted(attack.abilities)]
            values[f"attack {attack.name}"] = ", ".join(parts)
        # Two factions can have different models of one name.
        model = (
            f"{entry.name} ({report.faction.name})" if report.shelf.listed(entry.name) and entry.faction else entry.name
        )
        yield from ([model, name, str(value)] for name, value in values.items() if value is not None)


def typed_values(lists: list[EventList]) -> list[dict[str, list[Typed]]]:
    """For each list, its typed values by model, with what other lists say where they differ."""
    seen: dict[tuple[str, str], dict[str, str]] = defaultdict(dict)  # Each distinct value, and who has it.
    for one in lists:
        for model, name, value in one.card_values:
            seen[model.casefold(), name.casefold()][value.casefold()] = f"{one.entry.player} has {value}"
    result = []
    for one in lists:
        models = defaultdict(list)
        for model, name, value in one.card_values:
            rivals = seen[model.casefold(), name.casefold()]
            others = list(islice((who for other, who in rivals.items() if other != value.casefold()), RIVALS_SHOWN))
            more = [f"and {len(rivals) - 1 - len(others)} more"] if len(rivals) - 1 > len(others) else []
            models[model].append(Typed(name, value, "; ".join(others + more)))
        result.append(dict(models))
    return result
