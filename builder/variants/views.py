"""A roster's variants."""

from dataclasses import replace

from django.contrib import messages
from django.db import transaction
from django.db.models import Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_http_methods

from builder.common.forms import LenientForm, Text
from builder.common.opponents import opponent
from builder.common.roster_urls import RosterUrls
from builder.my_rosters.summaries import summaries
from builder.variants import comparison
from rosters import access, rates, store
from rosters.engine import bounds
from rosters.engine.evaluate import reevaluate
from rosters.engine.report import Report
from rosters.models import Owner, RosterQuerySet, StoredRoster, public_id
from rosters.odds.worth import Valuer

MOST_VARIANTS = 20
SIDE_BY_SIDE = 3


class VariantForm(LenientForm):
    do = Text()
    name = Text()


def family_of(owner: Owner | None, stored: StoredRoster) -> RosterQuerySet:
    related = Q(family=stored.family) if stored.family else Q(pk=stored.pk)
    return StoredRoster.objects.live().listed_for(owner).filter(related)


def save_variant(
    request: HttpRequest, owner: Owner | None, stored: StoredRoster, report: Report, name: str
) -> HttpResponse:
    bounds.check_count(count := family_of(owner, stored).count() + 1, "variants of one list", MOST_VARIANTS)
    rates.spend(request, "new rosters")
    name, family = name.strip() or f"{report.title[: bounds.NAME - 5]} ({count})", stored.family or public_id()
    with transaction.atomic():
        made = store.create(
            reevaluate(report, replace(report.roster, name=name)), owner, f"A variant of {report.title}"
        )
        StoredRoster.objects.filter(pk__in=(stored.pk, made.roster_id)).update(family=family)
    messages.success(request, f"This is your new variant. “{report.title}” is as it was.")
    return redirect("edit", made.roster_id)


@require_http_methods(["GET", "HEAD", "POST"])
def variants(request: HttpRequest, roster_id: str) -> HttpResponse:
    owner = access.owner_of(request)
    revision, sent = access.editable(owner, roster_id), VariantForm(request.POST).cleaned_data
    report = store.report_of(revision)
    if sent["do"] == "leave":
        access.writable(owner, roster_id).update(family="")
        return redirect("variants", roster_id)
    if request.method == "POST":
        return save_variant(request, owner, revision.roster, report, sent["name"])
    found = summaries(family_of(owner, revision.roster), MOST_VARIANTS)
    family = {one.roster_id: theirs for one, theirs in found if theirs and theirs.catalogue.id == report.catalogue.id}
    family = {roster_id: report} | family
    wanted = [one for one in dict.fromkeys(request.GET.getlist("show")) if one in family]
    shown = (wanted or list(family))[:SIDE_BY_SIDE]
    reports, rival = [family[one] for one in shown], opponent(request, owner, report)
    valuer = Valuer(report, rival["enemy"])
    context = rival | {
        "report": report,
        "faction": report.faction,
        "urls": RosterUrls(roster_id),
        "family": family.items(),
        "shown": shown,
        "is_cut_short": len(wanted) > SIDE_BY_SIDE,
        "columns": list(zip(shown, reports, comparison.what_differs(reports), strict=True)),
        "charts": [
            ("On the table", comparison.strength(reports)),
            (f"{report.catalogue.game.currency} by role", comparison.points_by_role(reports)),
        ],
        "damage": comparison.damage_by_range(reports, valuer),
        "targets": dict.fromkeys(enemy.unit.entry.name for enemy, *_ in valuer.enemies),
        "dice": valuer.dice,
    }
    return render(request, "variants/variants.html", context)
