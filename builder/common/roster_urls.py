"""A roster's addresses, by the names in builder/urls.py: `urls.sheet`, `urls.list_text`, `urls.pick(unit, slot)`."""

from dataclasses import dataclass
from functools import lru_cache

from django.urls import NoReverseMatch, reverse
from django.utils.http import urlencode

from rosters.engine.report import Report
from rosters.engine.rows import row_of


@lru_cache(maxsize=256)
def pattern(name: str, blanks: int) -> str:
    """A page can have a thousand links, so each route is reversed once, and then filled in."""
    return reverse(name, args=["BLANK"] * blanks).replace("BLANK", "{}")


@dataclass(frozen=True)
class RosterUrls:
    roster_id: str
    frozen: bool = False

    def __getitem__(self, name: str) -> str:
        route = name.replace("_", "-")
        try:
            return pattern(f"frozen:{route}" if self.frozen else route, 1).format(self.roster_id)
        except NoReverseMatch:
            raise KeyError(name) from None

    def pick(self, unit_id: str, slot_id: str) -> str:
        return pattern("pick", 3).format(self.roster_id, unit_id, slot_id)

    def photo_of(self, unit_id: str) -> str:
        return pattern("take-photo", 2).format(self.roster_id, unit_id)

    def card_of(self, model: str) -> str:
        return f"{self['card']}?{urlencode({'model': model})}"

    def opened_at(self, report: Report, unit_id: str) -> str:
        """The editor, with that unit's row open."""
        row = row_of(report, report.unit(unit_id))[0].id
        return f"{self['edit']}?open={row}#u-{row}"
