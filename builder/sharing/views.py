"""What anyone with the link can see and take."""

import json
from dataclasses import dataclass
from datetime import datetime

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_POST, require_safe

from builder.common import rates
from builder.common.downloads import download, qr_code
from builder.common.linked import Linked
from builder.common.links import absolute
from builder.common.pages import SheetPage, show
from builder.common.roster_urls import FROZEN, LIVE
from builder.common.starting import start_editing
from builder.owners.visitors import ensure_owner, owner_of
from rosters.formats.exports import roster_file
from rosters.formats.text_writer import write_for_chat
from rosters.lists import store
from rosters.models import FrozenCopy
from rosters.odds.registry import dice_of
from rosters.owners import access
from rosters.rulesets import versions
from rosters.sheets.pictures import link_picture

TEXT = "text/plain; charset=utf-8"


@dataclass
class SharePage(SheetPage):
    TEMPLATE = "sharing/share.jinja"

    link: str
    image: str
    frozen_on: datetime | None
    can_delete: bool
    has_odds: bool
    rule_base: str = "#rule-"


@require_safe
def share(request: HttpRequest, roster_id: str, kind: str = LIVE) -> HttpResponse:
    linked = Linked.find(request, roster_id, kind)
    sheet = linked.sheet(with_picks=False)
    owner = owner_of(request)
    page = SharePage(
        sheet=sheet,
        frozen_on=linked.frozen_on,
        urls=linked.urls,
        link=absolute(request, linked.urls["share"]),
        image=absolute(request, f"{linked.urls['picture']}?v={getattr(linked.row, 'number', 0)}"),
        can_edit=linked.can_edit(request),
        can_delete=isinstance(linked.row, FrozenCopy) and linked.row.is_owned_by(owner),
        has_odds=kind != FROZEN and dice_of(linked.report.catalogue) is not None,
    )
    return show(request, page)


@require_safe
def picture(request: HttpRequest, roster_id: str, kind: str = LIVE) -> HttpResponse:
    linked = Linked.find(request, roster_id, kind)
    rates.spend(request, "PDFs")
    return HttpResponse(link_picture(linked.sheet(with_picks=False)), content_type="image/png")


@require_safe
def qr(request: HttpRequest, roster_id: str, kind: str = LIVE) -> HttpResponse:
    return qr_code(absolute(request, Linked.find(request, roster_id, kind).urls["share"]))


@require_safe
def list_text(request: HttpRequest, roster_id: str, kind: str = LIVE) -> HttpResponse:
    linked = Linked.find(request, roster_id, kind)
    return download(linked.text(), TEXT, json.loads(linked.row.document).get("name", ""), ".txt")


@require_safe
def list_markdown(request: HttpRequest, roster_id: str) -> HttpResponse:
    revision = access.readable(roster_id)
    report, link = store.report_of(revision), absolute(request, revision.roster.get_absolute_url())
    return download(write_for_chat(report, link), TEXT, report.roster.name, ".md")


@require_safe
def roster_json(request: HttpRequest, roster_id: str, kind: str = LIVE) -> HttpResponse:
    document = Linked.find(request, roster_id, kind).row.document
    return download(
        roster_file(versions.with_text(document)), "application/json", json.loads(document).get("name", ""), ".json"
    )


@require_POST
def copy(request: HttpRequest, roster_id: str, kind: str = LIVE) -> HttpResponse:
    report = Linked.find(request, roster_id, kind).report
    return start_editing(request, report, f"Copied from {report.title}")


@require_POST
def freeze(request: HttpRequest, roster_id: str) -> HttpResponse:
    report = store.report_of(access.readable(roster_id))
    rates.spend(request, "new rosters")
    return redirect(store.freeze(report, ensure_owner(request)))
