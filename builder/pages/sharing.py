"""The share page, exports, copies and links."""

import io
import json

import segno
from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.templatetags.static import static
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from builder.pages.downloads import download
from builder.pages.home import start_editing
from builder.pages.shared import Shared
from rosters import access, rates, store
from rosters.formats.text_writer import write_text
from rosters.links import absolute
from rosters.odds.star_breach import has_odds

TEXT = "text/plain; charset=utf-8"


def qr_code(url: str) -> HttpResponse:
    image = io.BytesIO()
    segno.make(url, error="m", micro=False).save(image, kind="svg", scale=5, border=4, light="white")
    return HttpResponse(image.getvalue(), content_type="image/svg+xml")


@require_safe
def share(request: HttpRequest, roster_id: str, frozen: bool = False) -> HttpResponse:
    shared = Shared.find(roster_id, frozen)
    sheet = shared.sheet(with_picks=False)
    owner = None if frozen else access.owner_of(request)
    context = {
        "sheet": sheet,
        "shared": shared,
        "home": shared.home,
        "url": absolute(request, shared.home),
        "image": absolute(request, static("icons/icon-512.png")),
        "can_edit": owner and access.writable(owner, roster_id).exists(),
        "has_odds": not frozen and has_odds(shared.report),
        "weapon_columns": sheet.weapon_columns,
        "rule_base": "#rule-",
    }
    return render(request, "share.html", context)


@require_safe
def qr(request: HttpRequest, roster_id: str, frozen: bool = False) -> HttpResponse:
    return qr_code(absolute(request, Shared.find(roster_id, frozen).home))


@require_safe
def list_text(request: HttpRequest, roster_id: str, frozen: bool = False) -> HttpResponse:
    shared = Shared.find(roster_id, frozen)
    return download(shared.text(), TEXT, json.loads(shared.row.document).get("name", ""), ".txt")


@require_safe
def list_markdown(request: HttpRequest, roster_id: str) -> HttpResponse:
    report = store.report_of(access.readable(roster_id))
    return download(write_text(report, markdown=True), TEXT, report.roster.name, ".md")


@require_safe
def roster_json(request: HttpRequest, roster_id: str, frozen: bool = False) -> HttpResponse:
    data = json.loads(Shared.find(roster_id, frozen).row.document)
    return download(
        json.dumps(data, ensure_ascii=False, indent=2) + "\n", "application/json", data.get("name", ""), ".json"
    )


@require_POST
def copy(request: HttpRequest, roster_id: str, frozen: bool = False) -> HttpResponse:
    report = Shared.find(roster_id, frozen).report
    return start_editing(request, report, f"Copied from {report.title}")


@require_POST
def freeze(request: HttpRequest, roster_id: str) -> HttpResponse:
    report = store.report_of(access.readable(roster_id))
    rates.spend(request, "new rosters")
    return redirect(store.freeze(report, access.ensure_owner(request)))


@require_http_methods(["GET", "HEAD", "POST"])
def links(request: HttpRequest, roster_id: str) -> HttpResponse:
    """The one page that shows the edit key."""
    owner = access.owner_of(request)
    revision = access.editable(owner, roster_id)
    stored = revision.roster
    is_owner = owner is not None and stored.owner_id == owner.pk
    if request.method == "POST":
        if not is_owner:
            raise Http404
        access.replace_key(stored)
        messages.success(request, "The old edit link no longer works, and those who used it are shut out.")
        return redirect("links", roster_id)
    report = store.report_of(revision)
    context = {
        "report": report,
        "faction": report.faction,
        "home": stored.get_absolute_url(),
        "url": absolute(request, stored.get_absolute_url()),
        "edit_url": absolute(request, stored.edit_link()),
        "is_owner": is_owner,
    }
    return render(request, "editor/links.html", context)
