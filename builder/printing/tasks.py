"""The files that a roster prints as."""

import json
from itertools import chain
from typing import Any

from builder.common.linked import Linked
from builder.printing.settings import options_from
from builder.tasks.jobs import File, Outcome, job_task
from rosters.card_library.saved_cards import photos_by_model
from rosters.engine import bounds
from rosters.engine.progress import Progress, unwatched
from rosters.models import Job, Owner
from rosters.photos import store as photo_store
from rosters.sheets.options import Options
from rosters.sheets.pdf import Printed, cards_pdf, sheets_pdf
from rosters.sheets.pictures import tabletop_deck

SHEET, CARDS, DECK = "sheet.pdf", "cards.pdf", "deck.zip"


def printed(linked: Linked, url: str, viewer: Owner | None) -> Printed:
    sheet = linked.sheet()
    units = [inner for unit in (*sheet.units, *sheet.arrivals) for inner in unit.walk()]
    models = {unit.model for unit in units if unit.has_blanks}
    own = photos_by_model(viewer, json.loads(linked.row.document)["game"]) if models else {}
    on_cards = {model: own[model] for model in models & own.keys()}
    photos = photo_store.stored(unit.photo for unit in units)
    photos |= photo_store.stored(chain(*on_cards.values()), bounds.CARDS * bounds.CARD_PHOTOS)
    return Printed(sheet, url, linked.frozen_on, photos, on_cards)


def file_of(page: Printed, name: str, options: Options, progress: Progress = unwatched) -> Outcome:
    if name == DECK:
        file = File(content_type="application/zip", title=page.sheet.title, ending=f"-{name}", attach=True)
        return Outcome(file=file, content=tabletop_deck(page, options, progress))
    pdf = sheets_pdf([page], options, progress) if name == SHEET else cards_pdf(page, options, progress)
    return Outcome(file=File(content_type="application/pdf", title=page.sheet.title, ending=f"-{name}"), content=pdf)


@job_task
def print_roster(job: Job, roster_id: str, kind: str, url: str, name: str, options: dict[str, Any]) -> Outcome:
    page = printed(Linked.seen_by(job.owner, roster_id, kind), url, job.owner)
    return file_of(page, name, options_from(options), job.show_progress)
