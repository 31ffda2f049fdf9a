"""A player's own game: its units and gear, typed in two grids or pasted from a spreadsheet."""

from typing import NamedTuple

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect, render
from django.views.decorators.http import require_http_methods

from builder.rulesets.saving import amend, opened, page_of
from factions.catalogue import Catalogue
from factions.rulesets.text import RulesetError
from rosters.engine.roster import RosterError
from rosters.formats.spreadsheets import read_table
from rosters.rulesets import own_games
from rosters.rulesets.amending import Draft
from rosters.rulesets.own_games import MOST_ROWS, Row

SPARE_ROWS = 5
CELLS_SHOWN = 850  # In each grid, as a form may have 2,000 fields.


class Grid(NamedTuple):
    name: str
    title: str
    columns: list[str]
    rows: list[dict[str, str]]
    pasted: str
    hidden: int = 0

    @property
    def cells(self) -> list[tuple[str, list[tuple[str, str]]]]:
        spare: list[dict[str, str]] = [{}] * SPARE_ROWS if len(self.rows) * len(self.columns) < CELLS_SHOWN else []
        return [(row.get("id", ""), [(name, row.get(name, "")) for name in self.columns]) for row in self.rows + spare]

    def to_write(self) -> list[tuple[str, Row]]:
        typed = [(f"{self.title}, row {number}", row) for number, row in enumerate(self.rows, 1)]
        try:
            table = read_table(self.pasted, self.columns, own_games.ALIASES, MOST_ROWS) if self.pasted.strip() else []
        except RosterError as error:
            raise RosterError(f"The pasted {self.title.lower()}: {error}") from None
        return [*typed, *((f"The pasted {self.title.lower()}, row {number}", row) for number, row in table)]


def grid_for(catalogue: Catalogue, sent: QueryDict | None, name: str, title: str) -> Grid:
    columns = own_games.columns(catalogue, name == "units")
    if sent is None:
        rows, most = own_games.rows_of(catalogue, name == "units"), CELLS_SHOWN // (len(columns) + 1)
        return Grid(name, title, columns, rows[-most:], "", max(0, len(rows) - most))
    cells = zip(sent.getlist(f"{name}-id"), *(sent.getlist(f"{name}-{at}") for at in range(len(columns))), strict=False)
    rows = [dict(zip(["id", *columns], (" ".join(cell.split()) for cell in row), strict=True)) for row in cells]
    while rows and not any(rows[-1].values()):
        rows.pop()
    return Grid(name, title, columns, rows, sent.get(f"{name}-pasted", ""))


@require_http_methods(["GET", "HEAD", "POST"])
def grids(request: HttpRequest, ruleset_id: str) -> HttpResponse:
    version, _, catalogue = opened(request, ruleset_id)
    if not own_games.has_grids(catalogue):
        raise Http404
    sent, error = request.POST if request.method == "POST" else None, ""
    units, gear = grid_for(catalogue, sent, "units", "Units"), grid_for(catalogue, sent, "gear", "Weapons and gear")

    def change(draft: Draft, now: Catalogue) -> str:
        own_games.fill(draft, now, units.to_write(), gear.to_write())
        return "Changed the units or gear"

    if sent is not None:
        try:
            amend(request, version, change)
            messages.success(request, "Saved.")
            return redirect("ruleset-grids" if "more" in sent else "ruleset", ruleset_id)
        except (RulesetError, RosterError) as refusal:
            error = getattr(refusal, "problem", str(refusal))
    context = page_of(version, catalogue) | {"grids": [units, gear], "error": error}
    return render(request, "rulesets/grids.html", context, status=400 if error else 200)
