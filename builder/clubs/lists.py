"""The lists that members show to their club."""

from dataclasses import dataclass
from typing import Any

from django.core.paginator import Page as Paged
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_safe

from builder.clubs.forms import BrowseForm, ChoiceForm
from builder.clubs.pages import ClubPage, club_action, own_place
from builder.common.pages import show
from builder.my_rosters.summaries import to_choose_from
from rosters.clubs import store
from rosters.engine.report import Report
from rosters.engine.roster import RosterError
from rosters.events.lists import look_up
from rosters.formats.reading import OUR_PATH
from rosters.models import ClubList, ClubMember, StoredRoster

LISTS_PER_PAGE = 50


@dataclass
class ListsPage(ClubPage):
    TEMPLATE = "clubs/lists.jinja"
    tab = "lists"

    page: "Paged[ClubList]"
    choices: dict[str, list[Any]]  # What there is to browse by.
    chosen: dict[str, Any]
    mine: list[tuple[str, Report]]


@require_safe
def page(request: HttpRequest, club_id: str) -> HttpResponse:
    member, chosen = own_place(request, club_id), BrowseForm(request.GET).cleaned_data
    lists = ClubList.objects.filter(member__club=member.club)
    choices = {name: sorted(set(lists.values_list(name, flat=True))) for name in chosen}
    found = lists.filter(**{name: value for name, value in chosen.items() if value in choices[name]})
    light = found.select_related("member", "copy").defer("copy__sheet", "copy__document", "copy__text")
    shown = Paginator(light.order_by("-pk"), LISTS_PER_PAGE).get_page(request.GET.get("page"))
    return show(request, ListsPage(member.club, member.owner, shown, choices, chosen, to_choose_from(member.owner)))


@club_action("club-lists")
def show_list(request: HttpRequest, member: ClubMember) -> None:
    link = OUR_PATH.search(ChoiceForm(request.POST).given)
    if not (link and StoredRoster.objects.live().held_by(member.owner).filter(pk=link[2]).exists()):
        raise RosterError("Choose one of your own rosters.")
    store.show_list(member, look_up(link[0]))


@club_action("club-lists")
def hide_list(request: HttpRequest, member: ClubMember, list_id: int) -> None:
    lists = ClubList.objects.filter(member__club=member.club, pk=list_id)
    if shown := (lists if member.is_organiser else lists.filter(member__owner=member.owner)).first():
        store.hide_list(shown)
