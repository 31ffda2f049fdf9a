"""The form for handing in a list, on the public page and on a player's own."""

from typing import Any

from django.http import HttpRequest

from builder.events.forms import HandInForm
from builder.my_rosters.summaries import matching, summary
from builder.owners.visitors import owner_of
from rosters.events.lists import limit_in
from rosters.events.players import list_for, round_for_list, why_lists_wait
from rosters.models import Event, EventEntry, StoredRoster

ROSTERS_OFFERED = 200


def hand_in_context(request: HttpRequest, event: Event, entry: EventEntry | None, form: HandInForm) -> dict[str, Any]:
    owner = None if "Muster-Live" in request.headers else owner_of(request)  # A refresh leaves the form alone.
    mine = map(summary, matching(StoredRoster.objects.live().held_by(owner), "", event.game)[:ROSTERS_OFFERED])
    list_round, next_round = round_for_list(event, entry), round_for_list(event, entry, True)
    return {
        "mine": [one for one in mine if one.report],
        "list_round": list_round,
        "limit": limit_in(event, list_round),
        "ahead": next_round != list_round and {"round": next_round, "limit": limit_in(event, next_round)},
        "needs_list": entry is not None and list_for(entry, list_round) is None,
        "why_wait": why_lists_wait(event, entry),
        "sent": form.cleaned_data | {"list": form.typed},
    }
