"""What a source of many things calls, to have them reviewed and then applied."""

from collections import Counter
from dataclasses import dataclass
from typing import Any, NamedTuple

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from builder.common import rates
from builder.common.forms import LenientForm, Texts
from builder.common.pages import Page, show
from builder.owners.visitors import ensure_owner, owner_of
from factions.names import listing, plural
from rosters import long_work
from rosters.formats.tables.reader import TableError
from rosters.imports import store as import_store
from rosters.imports.kind import Batch, Kind, Resend, State
from rosters.imports.review import Row, review
from rosters.models import Import

FAILURES_SHOWN = 5  # Messages travel in a cookie.
WEIGHT = 600  # Of one thing.


class Words(NamedTuple):
    heading: str = "Check before you import"
    about: str = "Nothing is stored yet. Only what is ticked comes in, and you can undo it afterwards."
    accept: str = "Import the ticked things"
    decline: str = "Cancel"


USUAL = Words()


class Group(NamedTuple):
    kind: type[Kind[Any]]
    rows: list[Row]


@dataclass
class ReviewPage(Page):
    TEMPLATE = "imports/review.jinja"

    words: Words
    back: str
    differing: list[Group]
    new: list[Group]
    same: str
    batch: Batch


@dataclass
class ColumnsPage(Page):
    TEMPLATE = "imports/columns.jinja"

    error: str
    resend: Resend
    back: str


class TicksForm(LenientForm):
    take = Texts()


def tally(counts: Counter[type[Kind[Any]]]) -> str:
    return listing(f"{count:,} {kind.ONE if count == 1 else kind.MANY}" for kind, count in counts.items())


def groups(rows: list[Row], state: State) -> list[Group]:
    found: dict[type[Kind[Any]], list[Row]] = {}
    for row in rows:
        if row.comparison.state is state:
            found.setdefault(row.kind, []).append(row)
    return [Group(*pair) for pair in found.items()]


def show_review(request: HttpRequest, batch: Batch, words: Words = USUAL) -> HttpResponse:
    long_work.weigh(WEIGHT * len(batch.offers))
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


def tell_failures(request: HttpRequest, failures: list[str], lead: str) -> None:
    for failure in failures[:FAILURES_SHOWN]:
        messages.error(request, f"{lead}: {failure[:250]}")
    if len(failures) > FAILURES_SHOWN:
        messages.error(request, f"{lead}: {len(failures) - FAILURES_SHOWN} more.")


def apply_ticked(request: HttpRequest, made: Import, batch: Batch) -> HttpResponse:
    long_work.weigh(2 * WEIGHT * len(batch.offers))
    rates.spend(request, "imports")
    outcome = import_store.apply(made, batch, TicksForm(request.POST).cleaned_data["take"])
    if outcome.done:
        messages.success(request, f"Imported {tally(outcome.done)}.", extra_tags=made.pk)
    tell_failures(request, outcome.failures, "Not imported")
    if outcome.overtaken:
        changed = plural(outcome.overtaken, "ticked thing")
        messages.warning(request, f"Not imported: {changed} that changed after the review was shown. Look again.")
    elif not (outcome.done or outcome.failures):
        messages.info(request, "Nothing was ticked, so nothing was changed.")
    must_look_again = outcome.overtaken and not outcome.done
    return redirect(request.get_full_path() if must_look_again else batch.back)


def review_upload(request: HttpRequest, batch: Batch) -> HttpResponse:
    """For what came in a form. It is held for a day, as the review's own form cannot send it again."""
    rates.spend(request, "imports")
    return redirect(import_store.hold(ensure_owner(request), batch))


def review_at_once(request: HttpRequest, batch: Batch, words: Words = USUAL) -> HttpResponse:
    """For what can be read again at this address, to which the review posts."""
    if request.method != "POST":
        return show_review(request, batch, words)
    return apply_ticked(request, Import(owner=ensure_owner(request), title=batch.title, back=batch.back), batch)
