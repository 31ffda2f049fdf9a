"""What every page of a club shows at its top, and the ways in to its actions."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property, wraps
from typing import Any, ClassVar

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_POST

from builder.common import rates
from builder.common.pages import Page
from builder.owners.visitors import owner_of
from rosters.clubs import store
from rosters.engine.roster import RosterError
from rosters.models import Club, ClubMember, Owner
from rosters.owners import access

View = Callable[..., HttpResponse]


@dataclass
class ClubPage(Page):
    """Its template extends clubs/club.jinja."""

    tab: ClassVar[str] = ""

    club: Club
    viewer: Owner | None

    @cached_property
    def member(self) -> ClubMember | None:
        return self.club.member(self.viewer)

    @property
    def is_organiser(self) -> bool:
        return self.member is not None and self.member.is_organiser


def own_place(request: HttpRequest, club_id: str, *, as_organiser: bool = False) -> ClubMember:
    viewer = owner_of(request)
    member = access.held(Club.objects.all(), viewer, club_id).member(viewer)
    if member is None or (as_organiser and not member.is_organiser):
        raise Http404
    return member


def club_action(back: str, *, as_organiser: bool = False) -> Callable[[Callable[..., HttpResponse | None]], View]:
    """Makes a view that gives an action the member, under the club's lock. The route `back` shows any refusal."""

    def decorate(action: Callable[..., HttpResponse | None]) -> View:
        @require_POST
        @wraps(action)
        def view(request: HttpRequest, club_id: str, **named: Any) -> HttpResponse:
            club = own_place(request, club_id, as_organiser=as_organiser).club
            rates.spend(request, "changes to clubs")
            try:
                with store.changing(club):
                    member = own_place(request, club_id, as_organiser=as_organiser)  # They may have been removed.
                    return action(request, member, **named) or redirect(back, club_id)
            except RosterError as error:
                messages.error(request, str(error))
                return redirect(back, club_id)

        return view

    return decorate
