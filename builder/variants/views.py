"""A roster's variants."""

import re
from dataclasses import dataclass, replace
from itertools import count

from django.contrib import messages
from django.db.models import Min, Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_http_methods, require_POST

from builder.common import rates
from builder.common.forms import LenientForm, Text
from builder.common.opponents import Rival, opponent
from builder.common.pages import RosterPage, show
from builder.common.roster_urls import RosterUrls
from builder.my_rosters.summaries import summaries
from builder.owners.visitors import owner_of
from builder.variants import comparison
from rosters.engine import bounds
from rosters.engine.evaluate import reevaluate
from rosters.engine.report import Report
from rosters.lists import store
from rosters.models import Owner, RosterQuerySet, StoredRoster
from rosters.odds.matchup import MOST_FIGHTERS
from rosters.odds.protocol import Dice
from rosters.odds.worth import Valuer
from rosters.owners import access

MOST_VARIANTS = 20
SIDE_BY_SIDE = 3


class VariantForm(LenientForm):
    name = Text()


@dataclass
class VariantsPage(RosterPage):
    TEMPLATE = "variants/variants.jinja"

    rival: Rival
    family: list[tuple[str, Report]]
    shown: list[str]
    is_cut_short: bool
    columns: list[tuple[str, Report, list[str]]]
    charts: list[tuple[str, list[comparison.Bars]]]
    damage: list[comparison.Bars]
    targets: list[str]
    dice: Dice | None


def family_of(owner: Owner | None, stored: StoredRoster) -> RosterQuerySet:
    related = Q(family=stored.family) if stored.family else Q(pk=stored.pk)
    return StoredRoster.objects.live().held_by(owner).filter(related)


def save_variant(
    request: HttpRequest, owner: Owner | None, stored: StoredRoster, report: Report, name: str
) -> HttpResponse:
    relatives = summaries(family_of(owner, stored), MOST_VARIANTS)
    bounds.check_count(len(relatives) + 1, MOST_VARIANTS, "A list can have at most {most} variants.")
    rates.spend(request, "new rosters")
    stem, taken = re.sub(r", variant \d+$", "", report.title), {one.title for _, one in relatives if one}
    numbered = (f"{stem[: bounds.NAME - 12]}, variant {number}" for number in count(2))
    name = name.strip() or next(one for one in numbered if one not in taken)
    variant = reevaluate(report, replace(report.roster, name=name))
    made = store.create_variant(stored, variant, owner, f"A variant of {report.title}")
    messages.success(request, f"This is your new variant. “{report.title}” is not changed.")
    return redirect("edit", made.roster_id)


@require_http_methods(["GET", "HEAD", "POST"])
def variants(request: HttpRequest, roster_id: str) -> HttpResponse:
    owner = owner_of(request)
    revision, sent = access.editable(owner, roster_id), VariantForm(request.POST).cleaned_data
    report = store.report_of(revision)
    if request.method == "POST":
        return save_variant(request, owner, revision.roster, report, sent["name"])
    relatives = family_of(owner, revision.roster)
    begun = dict(relatives.values_list("pk").annotate(Min("revisions__created")))
    found = sorted(summaries(relatives, MOST_VARIANTS), key=lambda one: begun[one[0].roster_id])
    family = {one.roster_id: theirs for one, theirs in found if theirs and theirs.catalogue.id == report.catalogue.id}
    family |= {roster_id: report}
    wanted = [one for one in family if one in request.GET.getlist("show")]
    chosen = (wanted or list(dict.fromkeys([roster_id, *family])))[:SIDE_BY_SIDE]
    shown = [one for one in family if one in chosen]  # The oldest first, so that each keeps its number.
    reports, rival = [family[one] for one in shown], opponent(request, owner, report)
    valuer = Valuer(report, rival.enemy, MOST_FIGHTERS)
    page = VariantsPage(
        rival=rival,
        report=report,
        urls=RosterUrls(roster_id),
        family=list(family.items()),
        shown=shown,
        is_cut_short=len(wanted) > SIDE_BY_SIDE,
        columns=list(zip(shown, reports, comparison.what_differs(reports), strict=True)),
        charts=[
            ("On the table", comparison.strength(reports)),
            (f"{report.catalogue.game.currency} by role", comparison.points_by_role(reports)),
        ],
        damage=comparison.damage_by_range(reports, valuer),
        targets=list(dict.fromkeys(enemy.unit.entry.name for enemy, *_ in valuer.enemies)),
        dice=valuer.dice,
    )
    return show(request, page)


@require_POST
def leave_family(request: HttpRequest, roster_id: str) -> HttpResponse:
    store.leave_family(access.editable(owner_of(request), roster_id).roster)
    return redirect("variants", roster_id)
