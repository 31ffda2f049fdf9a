"""What a source of many things calls, to have them reviewed and then applied."""

from collections import Counter
from dataclasses import dataclass
from typing import Any, NamedTuple

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from builder.common import rates
from builder.common.forms import LenientForm, Texts
from builder.common.pages import PlainPage, show
from builder.imports.tasks import applied, tally
from builder.owners.visitors import ensure_owner, owner_of
from builder.tasks.jobs import answer
from rosters.formats.tables.reader import TableError
from rosters.imports import store as import_store
from rosters.imports.kind import Batch, Kind, Resend, State
from rosters.imports.review import Row, review
from rosters.models import Import


class Words(NamedTuple):
    heading: str = "Check before you import"
    about: str = "Nothing is stored yet. Only the ticked items are imported, and you can undo it afterwards."
    accept: str = "Import the ticked items"
    decline: str = "Cancel"


USUAL = Words()


class Group(NamedTuple):
    kind: type[Kind[Any]]
    rows: list[Row]


@dataclass
class ReviewPage(PlainPage):
    TEMPLATE = "imports/review.jinja"

    words: Words
    back: str
    differing: list[Group]
    new: list[Group]
    same: str
    batch: Batch


@dataclass
class ColumnsPage(PlainPage):
    TEMPLATE = "imports/columns.jinja"

    error: str
    resend: Resend
    back: str


class TicksForm(LenientForm):
    take = Texts()


def groups(rows: list[Row], state: State) -> list[Group]:
    found: dict[type[Kind[Any]], list[Row]] = {}
    for row in rows:
        if row.comparison.state is state:
            found.setdefault(row.kind, []).append(row)
    return [Group(*pair) for pair in found.items()]


def show_review(request: HttpRequest, batch: Batch, words: Words = USUAL) -> HttpResponse:
    rows = review(owner_of(request), batch)
    same = Counter(row.kind for row in rows if row.comparison.state is State.SAME)
    differing, new = groups(rows, State.DIFFERS), groups(rows, State.NEW)
    page = ReviewPage(words.heading, words, batch.back, differing, new, tally(same) if same else "", batch)
    return show(request, page)


def ask_for_columns(
    request: HttpRequest, error: TableError, resend: Resend, back: str, field: str = "column"
) -> HttpResponse:
    resend = resend._replace(layouts={field: error.layout})
    return show(request, ColumnsPage("Check the columns", str(error), resend, back), status=400)


def review_upload(request: HttpRequest, batch: Batch) -> HttpResponse:
    """For what came in a form. It is held for a day, as the review's own form cannot send it again."""
    rates.spend(request, "imports")
    return redirect(import_store.hold(ensure_owner(request), batch))


def review_at_once(request: HttpRequest, batch: Batch, words: Words = USUAL) -> HttpResponse:
    """For what can be read again at this address, to which the review posts."""
    if request.method != "POST":
        return show_review(request, batch, words)
    rates.spend(request, "imports")
    made = Import(owner=ensure_owner(request), title=batch.title, back=batch.back)
    return answer(request, applied(made, batch, TicksForm(request.POST).cleaned_data["take"], request.get_full_path()))
