"""Shows how a paste was read, line by line, so that the player can correct it before anything is stored."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from builder.pasting.forms import digest
from factions.ranges import amount
from rosters.formats.pasted.reader import Reading

LINES_SHOWN = 400


def review(request: HttpRequest, reading: Reading, accept: str, **carried: str) -> HttpResponse:
    """`accept` names the button that goes on, and `carried` are the other fields of the form that was sent."""
    report, rows = reading.report, reading.rows
    is_long = len(rows) > LINES_SHOWN
    shown = [row for row in rows if row.notices][:LINES_SHOWN] if is_long else rows
    context = {
        "report": report,
        "faction": report.faction,
        "problems": list(dict.fromkeys(problem.message for problem in report.problems))[:10],
        "total": amount(report.root.price),
        "rows": [
            (row, [notice.message.partition("”: ")[2] or notice.message for notice in row.notices]) for row in shown
        ],
        "whole": "\n".join(row.raw for row in rows) if is_long else "",
        "reviewed": digest(row.raw for row in rows),
        "accept": accept,
        "carried": list(carried.items()),
    }
    return render(request, "pasting/review.html", context)
