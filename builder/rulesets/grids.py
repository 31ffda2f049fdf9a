"""A player's own game: its units and gear, typed in two grids or pasted from a spreadsheet."""

from dataclasses import dataclass
from typing import NamedTuple

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect
from django.urls import reverse
from django.views.decorators.http import require_http_methods

from builder.common.pages import show
from builder.imports.reviewing import ask_for_columns, review_upload
from builder.rulesets.forms import GridsForm
from builder.rulesets.saving import RulesetPage, amend, opened
from factions.catalogue import Catalogue
from factions.rulesets.text import RulesetError
from rosters.engine.roster import RosterError
from rosters.formats.tables.reader import TableError, read_table, table_text
from rosters.imports.kind import Batch, Offer, Resend
from rosters.imports.kinds.pasted_rows import Pasted, PastedRows, with_rows
from rosters.models import RulesetVersion
from rosters.owners.saves import Clash
from rosters.rulesets import own_games, versions
from rosters.rulesets.amending import Draft
from rosters.rulesets.own_games import MOST_ROWS, Row

TITLES = {"units": "Units", "gear": "Weapons and gear"}
SPARE_ROWS = 5
CELLS_SHOWN = 850  # In each grid, which a phone can still draw.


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

    def typed(self) -> list[tuple[str, Row]]:
        return [(f"{self.title}, row {number}", row) for number, row in enumerate(self.rows, 1)]


@dataclass
class GridsPage(RulesetPage):
    TEMPLATE = "rulesets/grids.jinja"

    grids: list[Grid]
    error: str
    seen: int
    told: str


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


def review_pasted(request: HttpRequest, version: RulesetVersion, back: str) -> HttpResponse:
    assert version.ruleset
    catalogue, rows = versions.catalogue(version), dict[str, list[tuple[str, dict[str, str]]]]()
    resend, tables = Resend(request.path, {"seen": [str(version.number)]}, {}), {}
    for name in TITLES:
        columns, file = own_games.table_columns(catalogue, name == "units"), request.FILES.get(f"{name}-file")
        if (text := table_text(file.read() if file else request.POST.get(f"{name}-pasted", ""), columns)).strip():
            tables[name] = read_table(text, columns, request.POST.getlist(f"{name}-column"))
            resend.fields[f"{name}-pasted"], resend.layouts[f"{name}-column"] = [text], tables[name].layout
    for name, table in tables.items():
        try:
            rows[name] = [(f"The pasted {TITLES[name].lower()}, row {at}", row) for at, row in table.rows(MOST_ROWS)]
        except TableError as error:
            return ask_for_columns(request, error, resend, back, f"{name}-column")
    pasted = Pasted(name=version.ruleset.name, units=rows.get("units", []), gear=rows.get("gear", []))
    with_rows(version.text, pasted)  # A mistake is named beside the rows, and not in the review.
    offer = Offer(PastedRows, version.ruleset.pk, pasted)
    return review_upload(request, Batch("rows from a spreadsheet", back, [offer], resend=resend))


@require_http_methods(["GET", "HEAD", "POST"])
def grids(request: HttpRequest, ruleset_id: str) -> HttpResponse:
    version, stored, catalogue = opened(request, ruleset_id)
    form, error, told = GridsForm(request.POST).cleaned_data, "", ""
    seen = stored.versions.filter(number=form["seen"]).first() or version
    shown, sent = versions.catalogue(seen), request.POST if request.method == "POST" else None
    if not (own_games.has_grids(catalogue) and own_games.has_grids(shown)):
        raise Http404
    units, gear = (grid_for(shown, sent, name, title) for name, title in TITLES.items())

    def change(draft: Draft, now: Catalogue) -> str:
        was, stored_rows = ([*own_games.rows_of(one, True), *own_games.rows_of(one, False)] for one in (shown, now))
        rows = own_games.changed_rows(was, stored_rows, [*units.typed(), *gear.typed()], form["told"])
        of_units = {where for where, _ in units.typed()}
        own_games.fill(
            draft, now, [row for row in rows if row[0] in of_units], [r for r in rows if r[0] not in of_units]
        )
        return "Changed the units or gear"

    if sent is not None:
        try:
            seen = amend(request, version, change)
            back = reverse("ruleset-grids" if "more" in sent else "own-rules", args=[ruleset_id])
            if not (units.pasted.strip() or gear.pasted.strip() or request.FILES):
                messages.success(request, "Saved.")
                return redirect(back)
            # What was typed is saved by now, so a refusal of the paste shows it as it is stored.
            saved = versions.catalogue(seen)
            units, gear = (grid_for(saved, None, g.name, g.title)._replace(pasted=g.pasted) for g in (units, gear))
            return review_pasted(request, seen, back)
        except (RulesetError, RosterError) as refusal:
            error, told = getattr(refusal, "problem", str(refusal)), refusal.token if isinstance(refusal, Clash) else ""
    return show(request, GridsPage(catalogue, version, [units, gear], error, seen.number, told), 400 if error else 200)
