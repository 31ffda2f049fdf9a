"""The list that a player chooses to be measured against."""

from typing import Any

from django.http import HttpRequest

from builder.my_rosters.summaries import to_choose_from
from rosters.engine.report import Report
from rosters.engine.roster import RosterError
from rosters.events.lists import look_up
from rosters.models import Owner
from rosters.odds.registry import dice_of


def opponent(request: HttpRequest, owner: Owner | None, report: Report) -> dict[str, Any]:
    """For parts.html#opponent, with the list as `enemy`. A typed link counts, unless a roster was chosen since."""
    typed, chosen, was = (request.GET.get(name, "").strip() for name in ("against", "rival", "was"))
    link, enemy, error = chosen if chosen not in ("", was) or not typed else typed, None, ""
    try:
        enemy = look_up(link) if link else None
        if enemy and enemy.catalogue.id != report.catalogue.id:
            error = f"That list is for {enemy.catalogue.name}, and yours is not."
            enemy = None
    except RosterError as refusal:
        error = str(refusal)
    has_odds = dice_of(report.catalogue) is not None
    mine = to_choose_from(owner, report.catalogue.id) if has_odds else []
    typed = "" if link in dict(mine) else link
    return {
        "has_odds": has_odds,
        "mine": mine,
        "against": link,
        "typed_link": typed,
        "enemy": enemy,
        "enemy_error": error,
    }
