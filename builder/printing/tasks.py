"""The files that a roster prints as."""

from typing import Any

from builder.common.linked import Linked
from builder.printing.settings import options_from
from builder.tasks.jobs import File, Outcome, job_task
from rosters.engine.progress import Progress, unwatched
from rosters.models import Job
from rosters.photos import store as photo_store
from rosters.sheets.options import Options
from rosters.sheets.pdf import Printed, cards_pdf, sheets_pdf
from rosters.sheets.pictures import tabletop_deck

SHEET, CARDS, DECK = "sheet.pdf", "cards.pdf", "deck.zip"


def printed(linked: Linked, url: str) -> Printed:
    sheet = linked.sheet()
    photos = photo_store.stored(inner.photo for unit in sheet.units for inner in unit.walk())
    return Printed(sheet, url, linked.frozen_on, photos)


def file_of(page: Printed, name: str, options: Options, progress: Progress = unwatched) -> Outcome:
    if name == DECK:
        file = File(content_type="application/zip", title=page.sheet.title, ending=f"-{name}", attach=True)
        return Outcome(file=file, content=tabletop_deck(page, options, progress))
    pdf = sheets_pdf([page], options, progress) if name == SHEET else cards_pdf(page, options, progress)
    return Outcome(file=File(content_type="application/pdf", title=page.sheet.title, ending=f"-{name}"), content=pdf)


@job_task
def print_roster(job: Job, roster_id: str, frozen: bool, url: str, name: str, options: dict[str, Any]) -> Outcome:
    page = printed(Linked.seen_by(job.owner, roster_id, frozen), url)
    return file_of(page, name, options_from(options), job.show_progress)
