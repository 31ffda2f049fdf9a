"""The collection's pages, and a roster's shopping list."""

from django.contrib import messages
from django.db.models import Sum
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_http_methods, require_safe

from builder.collection.forms import CountsForm, FillForm
from builder.common.requests import Request
from builder.common.roster_urls import RosterUrls
from builder.my_rosters.summaries import matching, summary
from factions.catalogue import Catalogue, Entry, Faction
from factions.library import library
from factions.views import faction_or_404, game_or_404
from rosters import access, collection, rates, store
from rosters.card_library import keeping
from rosters.engine.cards import shelf_for
from rosters.engine.miniatures import miniatures_of, needs
from rosters.engine.report import Report
from rosters.engine.roster import TYPED, Roster, RosterError
from rosters.formats.owned_list import Count, read_owned
from rosters.models import Owner, StoredRoster
from rosters.rulesets import versions

ROSTERS_OFFERED = 30


@require_safe
def index(request: HttpRequest) -> HttpResponse:
    owner = access.owner_of(request)
    access.renew_cookie(request)
    sums = owner.miniatures.values_list("game", "faction").annotate(Sum("owned"), Sum("painted")) if owner else []
    totals = {(game, faction): (owned, painted) for game, faction, owned, painted in sums}
    own_games = owner.rulesets.filter(game__in={game for game, _ in totals} - set(library()))[:3] if owner else []
    games = [*library().games, *(versions.catalogue(versions.find(one.pk)) for one in own_games)]
    mine = [(c, f, *totals[c.id, f.id]) for c in games for f in c.factions.values() if (c.id, f.id) in totals]
    return render(request, "collection/index.html", {"games": games, "mine": mine})


def kinds_of(owner: Owner | None, catalogue: Catalogue, faction: Faction) -> list[Entry]:
    """The faction's, those that the player's cards add, and any other that was entered for it."""
    kept = keeping.serving(catalogue, faction, keeping.cards_of(owner, catalogue.id)) if catalogue.game.cards else {}
    cards = tuple(one.card for one in kept.values() if one.card)
    added = shelf_for(catalogue, Roster(catalogue.id, faction.id, 1, cards=cards)).added.things
    rows = collection.rows_for(owner, catalogue, faction.id).values()
    others = (Entry(TYPED + row.name, row.name, row.model, "model") for row in rows if row.faction == faction.id)
    found: dict[str, Entry] = {}
    for entry in (*miniatures_of(faction), *added, *others):
        found.setdefault(entry.key, entry)
    return list(found.values())


def own_all_of(request: HttpRequest, report: Report) -> None:
    counts = [Count(need.entry.key, need.entry.name, need.used) for need in needs(report, {})]
    collection.write(access.ensure_owner(request), report.catalogue, report.roster.faction, counts, at_least=True)
    messages.success(request, f"Your collection has every model of {report.title}.")


@require_http_methods(["GET", "HEAD", "POST"])
def of_faction(request: Request, game: str, faction: str) -> HttpResponse:
    catalogue, found, owner = game_or_404(game), faction_or_404(game, faction), access.owner_of(request)
    kinds, fill, error = kinds_of(owner, catalogue, found), FillForm(request.POST).cleaned_data, ""
    if request.method == "POST":
        rates.spend(request, "saves of cards or models")
        try:
            if fill["roster"]:
                own_all_of(request, store.report_of(access.editable(owner, fill["roster"][:16].replace("\0", ""))))
            elif "list" in request.POST:
                counts = read_owned(library(), catalogue, found, fill["list"], kinds)
                collection.write(access.ensure_owner(request), catalogue, faction, counts)
                messages.success(
                    request, f"Set from your list: {', '.join(f'{c.owned} {c.name}' for c in counts[:12])}."
                )
            else:
                rows = collection.rows_for(owner, catalogue, faction)
                collection.write(
                    access.ensure_owner(request), catalogue, faction, CountsForm(request.POST, kinds).counts(rows)
                )
                if request.htmx:
                    return HttpResponse(status=204)
                messages.success(request, "Saved.")
            return redirect("owned", game, faction)
        except RosterError as refusal:
            if request.htmx:
                raise
            error = str(refusal)
    rows = collection.rows_for(owner, catalogue, faction)
    rosters = matching(StoredRoster.objects.live().listed_for(owner), "", catalogue.id, faction)[:ROSTERS_OFFERED]
    context = {
        "catalogue": catalogue,
        "faction": found,
        "kinds": [(e, (rows[e.key].owned, rows[e.key].painted) if e.key in rows else (0, 0)) for e in kinds],
        "mine": [one for one in map(summary, rosters) if one.report],
        "typed": fill["list"],
        "error": error,
    }
    return render(request, "collection/faction.html", context, status=400 if error else 200)


@require_http_methods(["GET", "HEAD", "POST"])
def shopping(request: HttpRequest, roster_id: str) -> HttpResponse:
    owner = access.owner_of(request)
    report = store.report_of(access.editable(owner, roster_id))
    if request.method == "POST":
        own_all_of(request, report)
        return redirect("shopping", roster_id)
    rows = collection.rows_for(owner, report.catalogue, report.roster.faction)
    needed = needs(report, {model: row.owned for model, row in rows.items()})
    painted = {model: row.painted for model, row in rows.items()}
    context = {
        "report": report,
        "faction": report.faction,
        "urls": RosterUrls(roster_id),
        "is_entered": bool(rows),
        "to_buy": [need for need in needed if need.short],
        "to_paint": [(n.entry, left) for n in needed if (left := n.used - painted.get(n.entry.key, 0)) > 0],
    }
    return render(request, "collection/shopping.html", context)
