"""An event's lists, standings and results as spreadsheets, and its lists as one PDF."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.views.decorators.http import require_safe

from builder.common import rates
from builder.common.downloads import table_response
from builder.common.links import absolute
from builder.events.access import organised, round_asked_for
from builder.events.rows import rows_of
from builder.events.tasks import print_event
from builder.printing.settings import as_json, options_of
from builder.tasks.jobs import start
from rosters.events.ranking import Ranking
from rosters.models import Event


@require_safe
def entries_table(request: HttpRequest, event_id: str, form: str) -> HttpResponse:
    event = organised(request, event_id)
    table = [["Player", "List", "Faction", "Total", "Verdict", "Problems", "Notices", "Card values", "Link"]]
    list_round = round_asked_for(request, event)
    for row in rows_of(event, list_round):
        entry, sheet, typed = row.entry, row.sheet, row.typed
        cells = [entry.player, "", "", "", "not accepted" if entry.error else "no list", entry.error, "", "", ""]
        if sheet and row.copy:
            cells[1:] = [
                sheet.title,
                sheet.faction,
                sheet.total,
                sheet.verdict,
                "\n".join(problem.message for problem in sheet.problems),
                "\n".join(notice.message for notice in sheet.notices),
                "\n".join(f"{model}: {value}" for model, values in typed.items() for value in values),
                absolute(request, row.copy.get_absolute_url()),
            ]
        table.append(cells)
    return table_response(table, event.name, f"-round-{list_round}" if event.is_league else "", form)


@require_safe
def entries_pdf(request: HttpRequest, event_id: str) -> HttpResponse:
    event = organised(request, event_id)
    rates.spend(request, "PDFs")
    site, options = absolute(request, "/").removesuffix("/"), as_json(options_of(request))
    return start(
        request,
        print_event,
        "Making the event’s PDF",
        event.members_url(),
        event_id=event.pk,
        list_round=round_asked_for(request, event),
        site=site,
        options=options,
    )


@require_safe
def standings_table(request: HttpRequest, event_id: str, form: str) -> HttpResponse:
    event = get_object_or_404(Event, pk=event_id)
    figures = ("points", "wins", "draws", "losses", "byes", "schedule", "difference", "scored")
    table: list[list[object]] = [["Rank", "Player", "Club", *map(str.capitalize, figures), "Status", "Bonus"]]
    for entry, line in Ranking(event).lines:
        values = vars(line) | {"schedule": line.shown_schedule}
        table.append([line.rank, entry.player, entry.club, *map(values.get, figures), entry.status, line.adjustment])
    return table_response(table, event.name, "-standings", form)


@require_safe
def results_table(request: HttpRequest, event_id: str, form: str) -> HttpResponse:
    event = get_object_or_404(Event, pk=event_id)
    rows: list[list[object]] = [
        ["Round", "Table", "Player", "Opponent", "Score", "Opponent’s score", "Faction", "Opponent’s faction"]
    ]
    for table in Ranking(event).tables:
        result = [*table.scores, *table.factions] if table.scores else [""] * 4
        rows.append([table.round.number, table.number or "Bye", table.first.player, table.second or "", *result])
    return table_response(rows, event.name, "-results", form)
