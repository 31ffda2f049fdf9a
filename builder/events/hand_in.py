"""The form for handing in a list, and the lists that a player has handed in."""

from collections.abc import Iterable
from typing import Any, NamedTuple

from django.http import HttpRequest

from builder.events.forms import HandInForm
from builder.events.pages import is_a_refresh
from builder.events.rows import with_headlines
from builder.my_rosters.summaries import Summary, matching, summary
from builder.owners.visitors import owner_of
from rosters.events import hand_ins
from rosters.events.changes import current_round
from rosters.events.lists import limits_of
from rosters.models import Event, EventEntry, EventList, StoredRoster
from rosters.sheets.model import Sheet

ROSTERS_OFFERED = 200


class HandIn(NamedTuple):
    mine: list[Summary]
    limits: dict[int, int]  # Of each round that a list can be for, the usual one first.
    why_wait: str
    sent: dict[str, Any]


class HandedIn(NamedTuple):
    current: list[tuple[EventList, Sheet]]  # Those that count, from the round in hand on.
    lacking: dict[int, int]  # The round that needs a list now, if one does, with its limit.
    others: Iterable[EventList]


def hand_in_for(request: HttpRequest, event: Event, entry: EventEntry | None) -> HandIn:
    owner = None if is_a_refresh(request) else owner_of(request)
    mine = map(summary, matching(StoredRoster.objects.live().held_by(owner), "", event.game)[:ROSTERS_OFFERED])
    offered, limit_in = hand_ins.rounds_to_hand_in(event, entry), limits_of(event)
    form = HandInForm(request.POST, request.FILES)
    return HandIn(
        mine=[one for one in mine if one.report],
        limits={number: limit_in(number) for number in offered},
        why_wait=hand_ins.why_lists_wait(event, entry, offered[0]),
        sent=form.cleaned_data | {"list": form.typed},
    )


def handed_in_by(entry: EventEntry) -> HandedIn:
    event, lists = entry.event, EventList.objects.filter(entry=entry)
    now, due = current_round(event), hand_ins.rounds_to_hand_in(event, entry)[0]
    current = with_headlines(
        lists.counting().filter(list_round__gte=hand_ins.round_of_list(event, now.number if now else 1))
    )
    current.sort(key=lambda pair: pair[0].list_round)
    is_wanted = event.is_league and not event.is_closed and (due == 1 or event.rounds.filter(number=due).exists())
    is_lacking = is_wanted and all(one.list_round != due for one, _ in current)
    others = lists.exclude(pk__in=[one.pk for one, _ in current]).select_related("copy").order_by("-pk")
    light = others.defer("card_values", "copy__sheet", "copy__document", "copy__text")
    return HandedIn(current, {due: limits_of(event)(due)} if is_lacking else {}, light)
