"""The list of rulesets, making one, and what anyone with its link can see and do."""

import yaml
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from builder.common import rates
from builder.common.downloads import download
from builder.common.links import absolute
from builder.my_rosters.summaries import matching, summary
from builder.owners.visitors import ensure_owner, owner_of
from builder.reference.views import game_or_404
from builder.rulesets.forms import NewForm, OwnGameForm
from factions.rulesets.text import RulesetError
from rosters.engine import bounds
from rosters.engine.roster import RosterError
from rosters.formats.decoding import as_text
from rosters.models import RulesetVersion, StoredRoster, StoredRuleset
from rosters.rulesets import entry_changes, own_games, versions
from rosters.rulesets.amending import Draft, text_for
from rosters.rulesets.differences import by_faction, since

ROSTERS_OFFERED = 20


def create(request: HttpRequest, text: str, label: str) -> RulesetVersion:
    rates.spend(request, "saves of a ruleset")
    return versions.create(ensure_owner(request), text, label)


@require_http_methods(["GET", "HEAD", "POST"])
def index(request: HttpRequest) -> HttpResponse:
    upload, error = request.FILES.get("file"), ""
    is_new = request.method == "POST" and "name" in request.POST
    form = NewForm(request.POST if is_new else None, initial={"game": request.GET.get("game")})
    try:
        if upload:
            return redirect("edit-ruleset", create(request, as_text(upload.read()), "Uploaded a file").ruleset_id)
        if form.is_valid():
            return redirect("edit-ruleset", create(request, text_for(form.cleaned_data), "Started it").ruleset_id)
    except (RulesetError, RosterError) as refusal:
        error = f"{upload.name}: {refusal}" if upload else str(refusal)
    owner = owner_of(request)
    context = {"form": form, "error": error, "rulesets": StoredRuleset.objects.held_by(owner).order_by("-created")}
    return render(request, "rulesets/index.html", context, status=400 if error or form.errors else 200)


@require_http_methods(["GET", "HEAD", "POST"])
def own_game(request: HttpRequest) -> HttpResponse:
    form = OwnGameForm(request.POST if request.method == "POST" else None)
    if form.is_valid():
        try:
            made = create(request, own_games.starting_text(form.facts()), "Started it")
            return redirect("ruleset-grids", made.ruleset_id)
        except RulesetError as error:
            form.add_error(None, error.problem)
    return render(request, "rulesets/own_game.html", {"form": form}, status=400 if form.errors else 200)


@require_safe
def share(request: HttpRequest, ruleset_id: str) -> HttpResponse:
    version, owner = versions.find(ruleset_id), owner_of(request)
    catalogue = versions.catalogue(version)
    mine = matching(StoredRoster.objects.live().held_by(owner), "", catalogue.id)[:ROSTERS_OFFERED]
    earlier = versions.find(request.GET["since"]) if request.GET.get("since") else None
    context = {
        "version": version,
        "catalogue": catalogue,
        "ruleset": catalogue.ruleset,
        "changes": by_faction(catalogue),
        "since": earlier and since(versions.catalogue(earlier), catalogue),
        "newer": versions.newer_than(version.pk),
        "can_edit": version.ruleset is not None and version.ruleset.is_held_by(owner),
        "mine": [one for one in map(summary, mine) if one.report and one.report.roster.ruleset != version.pk],
        "url": absolute(request, request.path),
    }
    return render(request, "rulesets/share.html", context)


@require_safe
def file(request: HttpRequest, ruleset_id: str) -> HttpResponse:
    version = versions.find(ruleset_id)
    ruleset = versions.catalogue(version).ruleset
    return download(version.text, "application/yaml", ruleset.name if ruleset else "", ".yaml", attach=True)


@require_POST
def copy(request: HttpRequest, ruleset_id: str) -> HttpResponse:
    version = versions.find(ruleset_id)
    draft = Draft(version.text)
    name = str(draft.get(("name",)))
    draft.set(("name",), f"{name[: bounds.NAME - 7]} (copy)")
    made = create(request, draft.text(), f"Copied from {name}")
    messages.success(request, "This copy is yours to change. The first is as it was.")
    return redirect("edit-ruleset", made.ruleset_id)


@require_safe
def game_text(request: HttpRequest, game: str) -> HttpResponse:
    """A game as one text, for a writer to find ids in and to copy from."""
    data = entry_changes.whole_game(game_or_404(game))
    text = yaml.dump(
        data, Dumper=yaml.CSafeDumper, allow_unicode=True, sort_keys=False, default_flow_style=None, width=110
    )
    return HttpResponse(text, "text/plain; charset=utf-8")
