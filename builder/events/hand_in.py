"""The form for handing in a list, on the public page and on a player's own."""

from typing import Any, NamedTuple

from django.http import HttpRequest

from builder.events.forms import HandInForm
from builder.events.pages import is_a_refresh
from builder.my_rosters.summaries import Summary, matching, summary
from builder.owners.visitors import owner_of
from rosters.events.lists import limit_in
from rosters.events.players import list_for, round_for_list, why_lists_wait
from rosters.models import Event, EventEntry, StoredRoster

ROSTERS_OFFERED = 200


class Ahead(NamedTuple):
    round: int
    limit: int


class HandIn(NamedTuple):
    mine: list[Summary]
    list_round: int
    limit: int
    ahead: Ahead | None  # In a league, the next round, if a list may be handed in for it too.
    needs_list: bool
    why_wait: str
    sent: dict[str, Any]


def hand_in_for(request: HttpRequest, event: Event, entry: EventEntry | None) -> HandIn:
    owner = None if is_a_refresh(request) else owner_of(request)
    mine = map(summary, matching(StoredRoster.objects.live().held_by(owner), "", event.game)[:ROSTERS_OFFERED])
    list_round, next_round = round_for_list(event, entry), round_for_list(event, entry, is_ahead=True)
    form = HandInForm(request.POST, request.FILES)
    return HandIn(
        mine=[one for one in mine if one.report],
        list_round=list_round,
        limit=limit_in(event, list_round),
        ahead=Ahead(next_round, limit_in(event, next_round)) if next_round != list_round else None,
        needs_list=entry is not None and list_for(entry, list_round) is None,
        why_wait=why_lists_wait(event, entry),
        sent=form.cleaned_data | {"list": form.typed},
    )
