"""A campaign's own page: its warbands, territories, story and rules."""

from dataclasses import dataclass
from typing import NamedTuple

from django.core.paginator import Page as Paged
from django.core.paginator import Paginator
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.views.decorators.http import require_http_methods, require_POST

from builder.campaigns.access import campaign_or_404
from builder.campaigns.chart import Chart, chart_of
from builder.campaigns.forms import RulesForm, StoryForm, TerritoryForm
from builder.common import rates
from builder.common.pages import show
from builder.events.access import desk_action, organised
from builder.events.pages import EventPage
from builder.owners.visitors import owner_of
from factions.campaign import CampaignSpec
from rosters.campaigns import rewards, sets, story, territories
from rosters.campaigns.accounts import rows_by_warband, warbands_of
from rosters.campaigns.ledger import Book, growth
from rosters.engine.intents import whole_number
from rosters.engine.roster import RosterError
from rosters.events import settings
from rosters.events.changes import changing, tables_of
from rosters.events.lists import rules_of
from rosters.events.ranking import Ranking
from rosters.models import Event, EventEntry, Table, Territory, Warband
from rosters.rulesets import versions
from rosters.rulesets.games import library

STORY_PER_PAGE = 50


class Standing(NamedTuple):
    warband: Warband
    book: Book


@dataclass
class CampaignPage(EventPage):
    TEMPLATE = "campaigns/campaign.jinja"
    tab = "campaign"

    warbands: list[Standing]
    chart: Chart
    holdings: list[tuple[Territory, EventEntry | None]]
    stakes: dict[Territory, Table]
    open_tables: list[Table]
    story: "Paged[story.Happening]"
    rules: CampaignSpec
    pay: dict[str, int]
    form: RulesForm
    words: str
    error: str


def campaign_rules(event: Event) -> CampaignSpec:
    catalogue = rules_of(event)
    return (catalogue and catalogue.game.campaign) or CampaignSpec(name="Not available")


def campaign_page(request: HttpRequest, event: Event, error: str = "", form: RulesForm | None = None) -> HttpResponse:
    ranking, warbands, rules = Ranking(event), list(warbands_of(event)), campaign_rules(event)
    ledgers = {pk: [row.line for row in rows if not row.void_because] for pk, rows in rows_by_warband(warbands).items()}
    standings = [Standing(warband, Book(ledgers[warband.pk])) for warband in warbands]
    rounds, moves = max((one.book.round for one in standings), default=0), territories.moves_of(event)
    holders = territories.holders_in(ranking.scheme, moves)
    page = CampaignPage(
        event=event,
        viewer=owner_of(request),
        warbands=sorted(standings, key=lambda one: -one.book.wealth),
        chart=chart_of({one.entry.player: growth(ledgers[one.pk], rounds) for one in warbands if rounds}),
        holdings=[(one, holders.get(one)) for one in event.territories.order_by("pk")],
        stakes={move.territory: move.table for move in moves if move.table and move.table.is_open},
        open_tables=[table for table in ranking.tables if table.is_open],
        story=Paginator(story.story_of(ranking), STORY_PER_PAGE).get_page(request.GET.get("page")),
        rules=rules,
        pay=rewards.pay_rates(rules, event.limit),
        form=form or RulesForm(None, rules),
        words=StoryForm(request.POST).cleaned_data["words"],
        error=error,
    )
    return show(request, page, 400 if error or form else 200)


def own_entries(request: HttpRequest, event: Event) -> list[EventEntry]:
    return list(EventEntry.objects.held_by(owner_of(request)).filter(event=event).order_by("pk"))


@require_http_methods(["GET", "HEAD", "POST"])
def page(request: HttpRequest, event_id: str) -> HttpResponse:
    event = campaign_or_404(event_id)
    if request.method != "POST":
        return campaign_page(request, event)
    own, is_organiser = own_entries(request, event), event.is_held_by(owner_of(request))
    if not (own or is_organiser):
        raise Http404
    rates.spend(request, "changes to events")
    try:
        with changing(event):
            story.post(event, None if is_organiser else own[0], StoryForm(request.POST).cleaned_data["words"])
    except RosterError as error:
        return campaign_page(request, event, str(error))
    return redirect("campaign", event_id)


@require_POST
def remove_post(request: HttpRequest, event_id: str, post_id: int) -> HttpResponse:
    event = campaign_or_404(event_id)
    posts = event.posts.filter(pk=post_id)
    (posts if event.is_held_by(owner_of(request)) else posts.filter(author__in=own_entries(request, event))).delete()
    return redirect("campaign", event_id)


@desk_action
def add_territory(request: HttpRequest, event: Event) -> None:
    sent = TerritoryForm(request.POST).cleaned_data
    with changing(event):
        territories.add(event, sent["name"], sent["income"])


@desk_action
def move_territory(request: HttpRequest, event: Event) -> None:
    sent = TerritoryForm(request.POST).cleaned_data
    kind, _, number = sent["to"].partition(" ")
    with changing(event):
        territory = get_object_or_404(event.territories, pk=sent["territory"])
        if kind == "table":
            territories.stake(event, territory, get_object_or_404(tables_of(event), pk=whole_number(number)))
        else:
            territories.hand_over(event, territory, event.entries.filter(pk=whole_number(number)).first(), sent["why"])


@require_POST
def save_rules(request: HttpRequest, event_id: str) -> HttpResponse:
    event = organised(request, campaign_or_404(event_id).pk)
    form = RulesForm(request.POST, campaign_rules(event))
    if not form.is_valid():
        return campaign_page(request, event, form=form)
    rates.spend(request, "saves of a ruleset")
    try:
        with changing(event):
            catalogue, figures = rules_of(event), form.changed_figures(campaign_rules(event))
            if catalogue and figures:
                versions.keep(changed := sets.with_figures(library(), catalogue, figures))
                settings.change(event, {"ruleset": changed.ruleset_id})
    except RosterError as error:
        form.refuse(error)
        return campaign_page(request, event, form=form)
    return redirect("campaign", event_id)
