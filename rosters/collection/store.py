"""The miniatures that a player owns."""

from collections.abc import Callable, Iterable, Mapping
from typing import Any

from django.db import transaction

from factions.catalogue import Catalogue
from factions.names import key
from rosters.engine import bounds
from rosters.engine.miniatures import needs
from rosters.engine.report import Report
from rosters.formats.owned_list import Count
from rosters.models import OwnedModel, Owner
from rosters.rulesets.games import library

MOST_OWNED = 9999
MOST_KINDS = 5000


def first_keys(catalogue: Catalogue) -> dict[str, str]:
    """For each model that a ruleset has renamed, the key of its first name. Its row stays under that."""
    book = library().book(catalogue.id) if library().has_book(catalogue.id) else None
    found = {}
    for entry in catalogue.entries.values() if catalogue.ruleset else ():
        printed = book.entries.get(entry.id) if book else None
        found[entry.key] = printed.key if printed else key(entry.id.rpartition("/")[2])
    return {now: first for now, first in found.items() if now != first}


def rows_for(owner: Owner | None, catalogue: Catalogue, faction: str) -> dict[str, OwnedModel]:
    """By the key of its present name. Where models have cards, one name is one model in every faction."""
    rows = owner.miniatures.filter(game=catalogue.id) if owner else ()
    fitting = (row for row in rows if row.faction == faction or catalogue.game.cards)
    found = {row.model: row for row in sorted(fitting, key=lambda row: row.faction == faction)}
    renamed = {now: found.pop(first) for now, first in first_keys(catalogue).items() if first in found}
    return found | renamed


def row_for(rows: Mapping[str, OwnedModel], catalogue: Catalogue, faction: str, model: str) -> OwnedModel:
    """As it is stored, or where it would be."""
    first = first_keys(catalogue).get(model, model)
    return rows.get(model) or OwnedModel(game=catalogue.id, faction=faction, model=first)


def owned_for(owner: Owner | None, report: Report) -> dict[str, int] | None:
    """None if the player has entered nothing for this faction, and so wants to hear nothing of it."""
    if owner is None or not owner.has_collection:
        return None
    rows = rows_for(owner, report.catalogue, report.roster.faction)
    is_entered = any(row.faction == report.roster.faction for row in rows.values())
    return {model: row.owned for model, row in rows.items()} if is_entered else None


def lock(owner: Owner) -> None:
    Owner.objects.filter(pk=owner.pk).update(has_collection=True)


@transaction.atomic
def put(owner: Owner, game: str, faction: str, count: Count) -> None:
    """Nothing is painted that is not owned."""
    lock(owner)
    bounds.check_count(count.owned, MOST_OWNED, "A collection can have at most {most} of {name}.", name=count.name)
    place: dict[str, Any] = {"game": game, "faction": faction, "model": count.key}
    if not count.owned:
        owner.miniatures.filter(**place).delete()
        return
    figures = {"name": count.name, "owned": count.owned, "painted": min(count.owned, count.painted or 0)}
    if owner.miniatures.update_or_create(**place, defaults=figures)[1]:
        bounds.check_count(owner.miniatures.count(), MOST_KINDS, "A collection can have at most {most} kinds of model.")


@transaction.atomic
def write(
    owner: Owner, catalogue: Catalogue, faction: str, counts: Callable[[Mapping[str, OwnedModel]], Iterable[Count]]
) -> None:
    """`counts` is given the rows as they are under the lock, and says which to set."""
    lock(owner)
    rows = rows_for(owner, catalogue, faction)
    for count in counts(rows):
        row = row_for(rows, catalogue, faction, count.key)
        painted = row.painted if count.painted is None else count.painted
        put(owner, row.game, row.faction, count._replace(key=row.model, painted=painted))


def own_all_of(owner: Owner, report: Report) -> None:
    """No figure goes down."""

    def missing(rows: Mapping[str, OwnedModel]) -> list[Count]:
        needed = needs(report, {model: row.owned for model, row in rows.items()})
        return [Count(need.entry.key, need.entry.name, need.used) for need in needed if need.short]

    write(owner, report.catalogue, report.roster.faction, missing)
