"""All that an owner holds. It is derived from the models, so that no kind of thing can be missed."""

from collections.abc import Iterator
from typing import Any

from django.apps import apps
from django.db import transaction
from django.db.models import CASCADE, ForeignKey, ManyToOneRel, Model, QuerySet

from rosters.models import KeptThing, Owner, SharedThing

Tie = ForeignKey[Any, Any]


def kinds() -> dict[str, type[KeptThing]]:
    """By the name that stands for each in an address."""
    models = apps.get_app_config("rosters").get_models()
    return {str(model._meta.model_name): model for model in models if issubclass(model, KeptThing)}


def ties() -> list[Tie]:
    """Every field that names an owner, those in the tables of members too."""
    relations = Owner._meta.get_fields(include_hidden=True)
    return [relation.field for relation in relations if isinstance(relation, ManyToOneRel)]


def rows_of(tie: Tie, owner: Owner) -> QuerySet[Any]:
    model: type[Model] = tie.model
    return model._default_manager.filter(**{tie.name: owner})


def ties_to(kind: type[KeptThing]) -> Iterator[tuple[Tie, str]]:
    """Those of a kind itself and of its parts, such as a battle's sides; each with its field that names the thing."""
    for tie in ties():
        if issubclass(tie.model, KeptThing):
            if tie.model is kind:
                yield tie, "pk"
            continue
        parents = (field for field in tie.model._meta.fields if type(field) is ForeignKey)
        for parent in parents:
            if parent.related_model is kind and parent.remote_field.on_delete is CASCADE:
                yield tie, parent.attname


def things_of(owner: Owner) -> Iterator[KeptThing]:
    """Each that the owner has any part in."""
    for kind in kinds().values():
        ids = {pk for tie, field in ties_to(kind) for pk in rows_of(tie, owner).values_list(field, flat=True)}
        yield from kind._default_manager.filter(pk__in=ids).order_by("pk")


def has_part_in(owner: Owner, thing: KeptThing) -> bool:
    return any(rows_of(tie, owner).filter(**{field: thing.pk}).exists() for tie, field in ties_to(type(thing)))


def has_something_to_lose(owner: Owner) -> bool:
    has_things = any(rows_of(tie, owner).exists() for kind in kinds().values() for tie, _ in ties_to(kind))
    return has_things or owner.cards.exists() or owner.miniatures.exists()


def holding_nothing(owners: QuerySet[Owner]) -> QuerySet[Owner]:
    for tie in ties():
        model: type[Model] = tie.model
        owners = owners.exclude(pk__in=model._default_manager.exclude(**{tie.name: None}).values(tie.attname))
    return owners


@transaction.atomic
def move(thing: KeptThing, giver: Owner, taker: Owner) -> None:
    """Every part that the giver has in a thing becomes the taker's."""
    if isinstance(thing, SharedThing) and thing.members.filter(pk=giver.pk).exists():
        thing.members.remove(giver)
        thing.members.add(taker)
    for tie, field in ties_to(type(thing)):
        rows_of(tie, giver).filter(**{field: thing.pk}).update(**{tie.name: taker})
