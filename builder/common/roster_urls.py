"""A roster's addresses, by the names in builder/urls.py: `urls.sheet`, `urls.list_text`, `urls.pick(unit, slot)`."""

from dataclasses import dataclass

from django.urls import NoReverseMatch, reverse
from django.utils.http import urlencode

from rosters.engine.report import Report
from rosters.engine.rows import row_of


def url(name: str, *arguments: object) -> str:
    return reverse(name, args=arguments)


TABS = {
    "edit": "Edit",
    "share": "View",
    "sheet": "Sheet",
    "cards": "Cards",
    "play": "Play",
    "links": "Share",
    "history": "History",
}
READERS_TABS = ("share", "sheet", "cards", "play")
FIXED_TABS = ("share", "sheet", "cards")
LIVE, FROZEN, STARTER = "", "frozen", "starter"  # What a link is to. Each is a namespace of routes.


@dataclass(frozen=True)
class RosterUrls:
    roster_id: str
    kind: str = LIVE

    def __getitem__(self, name: str) -> str:
        route = name.replace("_", "-")
        try:
            return url(f"{self.kind}:{route}" if self.kind else route, self.roster_id)
        except NoReverseMatch:
            raise KeyError(name) from None

    def tabs(self, path: str, can_edit: bool) -> list[tuple[str, str, bool]]:
        """Each one's address and name, and whether the page at `path` is under it."""
        routes = TABS if can_edit else READERS_TABS if self.kind == LIVE else FIXED_TABS
        here = path.replace("/battles/", "/play/")
        current = max((self[route] for route in routes if here.startswith(self[route])), key=len, default="")
        return [(self[route], TABS[route], self[route] == current) for route in routes]

    def pick(self, unit_id: str, slot_id: str) -> str:
        return url("pick", self.roster_id, unit_id, slot_id)

    def photo_of(self, unit_id: str) -> str:
        return url("take-photo", self.roster_id, unit_id)

    def card_of(self, model: str) -> str:
        return f"{self['card']}?{urlencode({'model': model})}"

    def opened_at(self, report: Report, unit_id: str) -> str:
        """The editor, with that unit's row open."""
        row = row_of(report, report.unit(unit_id))[0].id
        return f"{self['edit']}?open={row}#u-{row}"
