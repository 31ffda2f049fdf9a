"""A list that is being finished: edits are tried on it within a budget of work, and the good ones are kept."""

import random

from factions.catalogue import Entry
from factions.ranges import ANY
from rosters.engine import worth
from rosters.engine.evaluate import reevaluate
from rosters.engine.miniatures import Owned, needs_more
from rosters.engine.offers import Picker, for_sale
from rosters.engine.report import Report, Unit
from rosters.engine.roster import Roster

WORK = 72_000  # An evaluation costs STEP, and more for each unit that it visits and each limit that it judges.
STEP = 25


class Trial:
    def __init__(self, start: Report, owned: Owned | None, against: Report | None) -> None:
        self.owned = owned
        self.start = self.report = start
        self.limit = start.roster.limit
        self.work = WORK
        self.random = random.Random(0)
        self.size = self.checks = 0
        self.hints: dict[str, None] = {}  # Why an addition that a rule calls for was not made.
        self.valuer = worth.worth_for(start, against)

    @property
    def left(self) -> int:
        return self.limit - self.report.total

    def is_owned(self, after: Report) -> bool:
        """What the player chose may go over their collection, but nothing that the search adds."""
        lacked = needs_more(self.start, after, self.owned) if self.owned is not None else ""
        self.work -= self.size // 5 if self.owned is not None else 0
        if lacked:
            self.hints[f"You own no more of {lacked}."] = None
        return not lacked

    def tried(self, roster: Roster) -> Report:
        after = reevaluate(self.report, roster)
        self.work -= STEP + self.size // 10 + self.checks * (1 + len(roster.units) // 100) + len(after.problems)
        return after

    def keep(self, after: Report) -> None:
        self.report = after
        checks = [len(unit.checks) for unit in after.root.walk()]
        self.size, self.checks = len(checks), sum(checks)

    def take(self, roster: Roster, reserve: int = 0) -> bool:
        """Keeps an edit if the list stays legal and leaves the reserve unspent."""
        after = self.tried(roster)
        fits = after.keeps_every_rule and after.total <= max(self.limit - reserve, self.report.total)
        fits = fits and self.is_owned(after)
        if fits:
            self.keep(after)
        return fits

    def useful(self, unit: Unit, picker: Picker) -> list[Entry]:
        has = {item.entry.key for item in unit.kit.items}
        bearers = unit.models()
        return [
            entry
            for entry in for_sale(unit, picker)
            if (entry.key not in has or (entry.repeats and entry.uses and picker.slots[0].free))
            and (entry.helps is None or any(entry.helps.matches(model.kit.tags) for model in bearers))
            # A trade-off is the player's to make.
            and not any(n < 0 for change in entry.changes if change.to is None for _, n in change.add)
        ]

    def price(self, unit: Unit, picker: Picker, entry: Entry) -> int:
        """A cheap guess at the price, to spare evaluations."""
        slots = [s for s in picker.slots if len(unit.kit.held_in(s)) < unit.kit.room.get(s, 0)] or picker.slots
        stocks = (slot.sells(entry.key, unit.kit.tags) for slot in slots)
        return min((stock.price for stock in stocks if stock), default=ANY)
