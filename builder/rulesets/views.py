"""The list of rulesets, making one, and what anyone with its link can see and do."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from builder.common import rates
from builder.common.downloads import download
from builder.common.games import game_or_404
from builder.common.links import absolute
from builder.common.pages import Page, show
from builder.my_rosters.summaries import Summary, matching, summary
from builder.owners.visitors import ensure_owner, owner_of
from builder.rulesets.forms import NewForm, OwnGameForm
from builder.rulesets.saving import RulesetPage
from factions.catalogue import Difference
from factions.rulesets.text import RulesetError
from rosters.engine import bounds
from rosters.engine.roster import RosterError
from rosters.formats.decoding import as_text
from rosters.models import RulesetVersion, StoredRoster, StoredRuleset
from rosters.rulesets import entry_changes, own_games, versions
from rosters.rulesets.amending import Draft, as_reference, text_for
from rosters.rulesets.differences import Since, by_faction, since

ROSTERS_OFFERED = 20


@dataclass
class RulesetsPage(Page):
    TEMPLATE = "rulesets/index.jinja"

    form: NewForm
    error: str
    rulesets: Iterable[StoredRuleset]


@dataclass
class OwnGamePage(Page):
    TEMPLATE = "rulesets/own_game.jinja"

    form: OwnGameForm


@dataclass
class SharePage(RulesetPage):
    TEMPLATE = "rulesets/share.jinja"

    changes: Sequence[tuple[str, list[Difference]]]
    since: Since | None
    newer: RulesetVersion | None
    mine: list[Summary]
    link: str


def create(request: HttpRequest, text: str, label: str) -> RulesetVersion:
    rates.spend(request, "saves of a ruleset")
    return versions.create(ensure_owner(request), text, label)


def index_page(request: HttpRequest, form: NewForm, error: str = "") -> HttpResponse:
    rulesets = StoredRuleset.objects.held_by(owner_of(request)).order_by("-created")
    return show(request, RulesetsPage(form, error, rulesets), 400 if error or form.errors else 200)


@require_http_methods(["GET", "HEAD", "POST"])
def index(request: HttpRequest) -> HttpResponse:
    form = NewForm(request.POST if request.method == "POST" else None, initial={"game": request.GET.get("game")})
    if not form.is_valid():
        return index_page(request, form)
    try:
        return redirect("edit-ruleset", create(request, text_for(form.cleaned_data), "Started it").ruleset_id)
    except (RulesetError, RosterError) as error:
        return index_page(request, form, str(error))


@require_POST
def upload(request: HttpRequest) -> HttpResponse:
    file = request.FILES.get("file")
    if file is None:
        return index_page(request, NewForm(), "Choose a file first.")
    try:
        return redirect("edit-ruleset", create(request, as_text(file.read()), "Uploaded a file").ruleset_id)
    except (RulesetError, RosterError) as error:
        return index_page(request, NewForm(), f"{file.name}: {error}")


@require_http_methods(["GET", "HEAD", "POST"])
def own_game(request: HttpRequest) -> HttpResponse:
    form = OwnGameForm(request.POST if request.method == "POST" else None)
    if form.is_valid():
        try:
            made = create(request, own_games.starting_text(form.facts()), "Started it")
            return redirect("ruleset-grids", made.ruleset_id)
        except RulesetError as error:
            form.add_error(None, error.problem)
    return show(request, OwnGamePage(form), 400 if form.errors else 200)


@require_safe
def share(request: HttpRequest, ruleset_id: str) -> HttpResponse:
    version, owner = versions.find(ruleset_id), owner_of(request)
    catalogue = versions.catalogue(version)
    mine = matching(StoredRoster.objects.live().held_by(owner), "", catalogue.id)[:ROSTERS_OFFERED]
    earlier = versions.find(request.GET["since"]) if request.GET.get("since") else None
    page = SharePage(
        version=version,
        catalogue=catalogue,
        changes=by_faction(catalogue),
        since=since(versions.catalogue(earlier), catalogue) if earlier else None,
        newer=versions.newer_than(version.pk),
        can_edit=version.ruleset is not None and version.ruleset.is_held_by(owner),
        mine=[one for one in map(summary, mine) if one.report and one.report.roster.ruleset != version.pk],
        link=absolute(request, request.path),
    )
    return show(request, page)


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
    return HttpResponse(as_reference(data), "text/plain; charset=utf-8")
