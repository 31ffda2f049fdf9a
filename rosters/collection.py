"""The miniatures that a player owns."""

from collections.abc import Iterable

from django.db import transaction

from factions.catalogue import Catalogue
from rosters.engine import bounds
from rosters.engine.report import Report
from rosters.formats.owned_list import Count
from rosters.models import OwnedModel, Owner

MOST_OWNED = 9999
MOST_KINDS = 5000


def rows_for(owner: Owner | None, catalogue: Catalogue, faction: str) -> dict[str, OwnedModel]:
    """By name key. Where models have cards, one name is one model in every faction."""
    rows = owner.miniatures.filter(game=catalogue.id) if owner else ()
    fitting = (row for row in rows if row.faction == faction or catalogue.game.cards)
    return {row.model: row for row in sorted(fitting, key=lambda row: row.faction == faction)}


def owned_for(owner: Owner | None, report: Report) -> dict[str, int] | None:
    """None if the player has entered nothing for this faction, and so wants to hear nothing of it."""
    if owner is None or not owner.has_collection:
        return None
    rows = rows_for(owner, report.catalogue, report.roster.faction)
    is_entered = any(row.faction == report.roster.faction for row in rows.values())
    return {model: row.owned for model, row in rows.items()} if is_entered else None


@transaction.atomic
def write(owner: Owner, catalogue: Catalogue, faction: str, counts: Iterable[Count], at_least: bool = False) -> None:
    """With `at_least`, no figure goes down. Nothing is painted that is not owned."""
    Owner.objects.filter(pk=owner.pk).update(has_collection=True)  # It also locks the player's rows.
    rows = rows_for(owner, catalogue, faction)
    for count in counts:
        bounds.check_count(count.owned, f"of {count.name}", MOST_OWNED)
        row = rows.get(count.key) or OwnedModel(owner=owner, game=catalogue.id, faction=faction, model=count.key)
        row.name, row.owned = count.name, max(count.owned, row.owned if at_least else 0)
        row.painted = min(row.owned, row.painted if count.painted is None else count.painted)
        if row.owned:
            row.save()
        elif row.pk:
            row.delete()
    bounds.check_count(owner.miniatures.count(), "kinds of model in one collection", MOST_KINDS)


def take_in(owner: Owner, game: str, faction: str, count: Count) -> bool:
    """From a download or another browser; the larger figures stand. Says whether it was new."""
    Owner.objects.filter(pk=owner.pk).update(has_collection=True)
    row, is_new = owner.miniatures.get_or_create(game=game, faction=faction, model=count.key)
    row.name, row.owned = count.name, max(row.owned, count.owned)
    row.painted = min(row.owned, max(row.painted, count.painted or 0))
    row.save()
    return is_new


def take_along(browser: Owner, account: Owner) -> None:
    for row in browser.miniatures.all():
        take_in(account, row.game, row.faction, Count(row.model, row.name, row.owned, row.painted))
