"""Shows how a paste was read, line by line, so that the player can settle it before anything is stored."""

from dataclasses import dataclass

from django.http import HttpRequest, HttpResponse

from builder.common.pages import PlainPage, show
from builder.pasting.forms import digest
from rosters.engine.report import Report
from rosters.formats.pasted.reader import Answers, Reading
from rosters.formats.pasted.rows import Row
from rosters.formats.tables.reader import Layout

LINES_SHOWN = 400


@dataclass
class ReadingPage(PlainPage):
    TEMPLATE = "pasting/review.jinja"

    report: Report
    problems: list[str]
    rows: list[Row]
    whole: str  # All of a paste that is too long to show line by line.
    layout: Layout | None
    accept: str
    fields: dict[str, list[str]]

    @property
    def open_rows(self) -> list[Row]:
        return [row for row in self.rows if row.doubts or row.rewordings]

    def notices_of(self, row: Row) -> list[str]:
        return [notice.message.partition("”: ")[2] or notice.message for notice in row.notices]


def review(request: HttpRequest, reading: Reading, answers: Answers, accept: str, **carried: str) -> HttpResponse:
    """`accept` names the button that goes on, and `carried` are the other fields of the form that was sent."""
    report, rows = reading.report, list(reading.rows)
    is_long = len(rows) > LINES_SHOWN
    fields = {name: [value] for name, value in carried.items()}
    page = ReadingPage(
        title="Check the pasted list",
        report=report,
        problems=list(dict.fromkeys(problem.message for problem in report.problems))[:10],
        rows=[row for row in rows if row.notices or row.doubts or row.rewordings][:LINES_SHOWN] if is_long else rows,
        whole="\n".join(row.raw for row in rows) if is_long else "",
        layout=reading.layout,
        accept=accept,
        fields=fields | {"reviewed": [digest(row.raw for row in rows)], "settled": list(answers.settled)},
    )
    return show(request, page)
