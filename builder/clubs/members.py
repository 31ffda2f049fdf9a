"""Who is in a club, and the link that lets others in."""

from dataclasses import dataclass

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.views.decorators.http import require_safe

from builder.clubs.forms import NameForm
from builder.clubs.pages import ClubPage, club_action, own_place
from builder.common.downloads import qr_svg
from builder.common.links import absolute
from builder.common.pages import show
from factions.names import in_order
from rosters.clubs import store
from rosters.engine.roster import RosterError
from rosters.models import ClubMember


@dataclass
class MembersPage(ClubPage):
    TEMPLATE = "clubs/members.jinja"
    tab = "members"

    people: list[ClubMember]
    qr: str


@require_safe
def page(request: HttpRequest, club_id: str) -> HttpResponse:
    member = own_place(request, club_id)
    people = sorted(member.club.people.all(), key=lambda one: in_order(one.name))
    qr = qr_svg(absolute(request, member.club.secret_link()))
    return show(request, MembersPage(member.club, member.owner, people, qr))


@club_action("club-members")
def rename(request: HttpRequest, member: ClubMember) -> None:
    store.rename(member, NameForm(request.POST).cleaned_data["name"])


@club_action("club-members", as_organiser=True)
def set_organiser(request: HttpRequest, member: ClubMember, member_id: int, is_organiser: bool) -> None:
    store.set_organiser(get_object_or_404(member.club.people, pk=member_id), is_organiser)


@club_action("club-members", as_organiser=True)
def remove(request: HttpRequest, member: ClubMember, member_id: int, bars: bool) -> None:
    other = get_object_or_404(member.club.people, pk=member_id)
    if other.owner_id == member.owner_id:
        raise RosterError("You cannot remove yourself. Leave the club instead.")
    store.remove(other, bars=bars)
