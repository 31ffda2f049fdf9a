"""This browser's or this account's rosters."""

import io
import json
import zipfile
from dataclasses import replace
from typing import NamedTuple

from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils import timezone
from django.views.decorators.http import require_POST, require_safe

from builder.pages.downloads import download, file_name
from factions.library import library
from factions.names import words
from rosters import access, rates, store
from rosters.engine import bounds
from rosters.engine.evaluate import reevaluate
from rosters.engine.report import Report
from rosters.engine.roster import RosterError
from rosters.formats.text_writer import write_text
from rosters.models import BIN_DAYS, Revision, RevisionQuerySet, RosterQuerySet, StoredRoster

PER_PAGE = 30


class Summary(NamedTuple):
    revision: Revision
    report: Report | None  # None if its game or faction is no longer on this site.


def summary(revision: Revision) -> Summary:
    try:
        return Summary(revision, store.report_of(revision))
    except RosterError:
        return Summary(revision, None)


def newest_first(rosters: RosterQuerySet) -> RevisionQuerySet:
    return Revision.objects.current().filter(roster__in=rosters).order_by("-created")


def summaries(rosters: RosterQuerySet, most: int) -> list[Summary]:
    return [summary(revision) for revision in newest_first(rosters)[:most]]


def matches(revision: Revision, query: str, game: str) -> bool:
    """Searches all that a roster says: its name, faction, units, gear and notes."""
    text = "".join(words(revision.document))
    return game in ("", json.loads(revision.document)["game"]) and all(word in text for word in words(query))


@require_safe
def my_rosters(request: HttpRequest) -> HttpResponse:
    owner = access.owner_of(request)
    access.renew_cookie(request)
    mine = StoredRoster.objects.listed_for(owner)
    query, game = request.GET.get("q", "")[: bounds.NAME], request.GET.get("game", "")
    revisions = list(newest_first(mine.live()))
    found = [revision for revision in revisions if matches(revision, query, game)] if query or game else revisions
    page = Paginator(found, PER_PAGE).get_page(request.GET.get("page"))
    context = {
        "has_any": bool(revisions),
        "page": page,
        "rosters": [summary(revision) for revision in page],
        "deleted": summaries(mine.in_the_bin(timezone.now()), 100),
        "frozen": owner.frozen.order_by("-created").only("id", "title", "created", "owner")[:100] if owner else [],
        "bin_days": BIN_DAYS,
        "games": library().games,
        "query": query,
        "game": game,
        "user": request.user,
    }
    return render(request, "my_rosters.html", context)


@require_safe
def download_all(request: HttpRequest) -> HttpResponse:
    owner = access.owner_of(request)
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as archive:
        for revision, report in map(summary, newest_first(StoredRoster.objects.live().listed_for(owner))):
            name = file_name(report.title if report else "", f"-{revision.roster_id}")
            archive.writestr(f"{name}.json", revision.document)
            if report:
                archive.writestr(f"{name}.txt", write_text(report))
        for copy in owner.frozen.all() if owner else ():
            archive.writestr("frozen/" + file_name(copy.title, f"-{copy.id}.json"), copy.document)
        for card in owner.cards.all() if owner else ():
            archive.writestr(
                f"cards/{card.game}/{card.faction}/" + file_name(card.model, f"-{card.pk}.json"), card.document
            )
    return download(buffer.getvalue(), "application/zip", "muster-rosters", ".zip", attach=True)


@require_POST
def duplicate(request: HttpRequest, roster_id: str) -> HttpResponse:
    owner = access.owner_of(request)
    report = store.report_of(access.editable(owner, roster_id))
    rates.spend(request, "new rosters")
    name = f"{report.title[: bounds.NAME - 7]} (copy)"
    store.create(reevaluate(report, replace(report.roster, name=name)), owner, f"Copied from {report.title}")
    messages.success(request, f"Made “{name}”.")
    return redirect("my-rosters")


@require_POST
def delete(request: HttpRequest, roster_id: str) -> HttpResponse:
    store.delete(get_object_or_404(access.writable(access.owner_of(request), roster_id)))
    messages.success(request, f"Deleted. You can bring it back from “Recently deleted” for {BIN_DAYS} days.")
    return redirect("my-rosters")


@require_POST
def undelete(request: HttpRequest, roster_id: str) -> HttpResponse:
    in_the_bin = StoredRoster.objects.editable_by(access.owner_of(request)).in_the_bin(timezone.now())
    StoredRoster.objects.filter(pk=get_object_or_404(in_the_bin, pk=roster_id).pk).update(deleted=None)
    messages.success(request, "The roster is back, and its links work again.")
    return redirect("my-rosters")
