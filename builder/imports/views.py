"""One import: its review while it waits, and then what it did."""

from dataclasses import dataclass

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.views.decorators.http import require_http_methods, require_POST

from builder.common import rates
from builder.common.pages import PlainPage, show
from builder.imports.reviewing import TicksForm, show_review
from builder.imports.tasks import applied, apply_import, undo_import, undone
from builder.owners.visitors import owner_of
from builder.tasks.jobs import answer, start
from rosters.imports import store as import_store
from rosters.models import Import, ImportStep
from rosters.owners.pruning import UNDO_DAYS

A_FEW, A_FEW_BYTES = 20, 20_000  # So small an import does not wait in line.


@dataclass
class DonePage(PlainPage):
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
    return apply(request, made) if request.method == "POST" else show_review(request, import_store.batch_of(made))


def apply(request: HttpRequest, made: Import) -> HttpResponse:
    rates.spend(request, "imports")
    ticked = TicksForm(request.POST).cleaned_data["take"]
    if len(ticked) <= A_FEW and len(made.offered) <= A_FEW_BYTES:
        return answer(request, applied(made, import_store.batch_of(made), ticked, request.path))
    given = " ".join(ticked).encode(errors="replace")
    return start(request, apply_import, "Importing your data", made.back, given, import_id=made.pk)


@require_POST
def undo(request: HttpRequest, import_id: str) -> HttpResponse:
    made = own_import(request, import_id)
    if made.steps.count() <= A_FEW:
        return answer(request, undone(made))
    return start(request, undo_import, "Undoing your import", made.back, import_id=made.pk)
