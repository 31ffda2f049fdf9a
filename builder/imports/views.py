"""One import: its review while it waits, and then what it did."""

from dataclasses import dataclass

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.views.decorators.http import require_http_methods, require_POST

from builder.common.pages import Page, show
from builder.imports.reviewing import WEIGHT, apply_ticked, show_review, tally, tell_failures
from builder.owners.visitors import owner_of
from rosters import long_work
from rosters.imports import store as import_store
from rosters.models import Import, ImportStep
from rosters.owners.pruning import UNDO_DAYS


@dataclass
class DonePage(Page):
    TEMPLATE = "imports/done.jinja"

    made: Import
    steps: list[tuple[ImportStep, str]]  # Each with its kind of thing.
    can_undo: bool
    days: int


def own_import(request: HttpRequest, import_id: str) -> Import:
    owner = owner_of(request)
    return get_object_or_404(owner.imports.all() if owner else Import.objects.none(), pk=import_id)


@require_http_methods(["GET", "HEAD", "POST"])
def one(request: HttpRequest, import_id: str) -> HttpResponse:
    made = own_import(request, import_id)
    if made.applied and request.method == "POST":  # A second tap.
        return redirect(made)
    if made.applied:
        rows = list(made.steps.defer("before").order_by("pk"))
        steps = [(step, import_store.KINDS[step.kind].ONE) for step in rows]
        can_undo = not all(step.is_undone for step in rows)
        return show(request, DonePage(f"Imported {made.title}", made, steps, can_undo, UNDO_DAYS))
    batch = import_store.batch_of(made)
    return apply_ticked(request, made, batch) if request.method == "POST" else show_review(request, batch)


@require_POST
def undo(request: HttpRequest, import_id: str) -> HttpResponse:
    made = own_import(request, import_id)
    long_work.weigh(2 * WEIGHT * made.steps.count())
    outcome = import_store.undo(made)
    if outcome.done:
        messages.success(request, f"Took back {tally(outcome.done)}.")
    tell_failures(request, outcome.failures, "Not taken back")
    return redirect(made)
