"""Removing what a visitor stored. Each kind goes by its own door, so that what others keep stays whole."""

from django.db import transaction
from django.db.models import Model

from rosters.admin.finding import photos_of
from rosters.battles import store as battle_store
from rosters.clubs import store as club_store
from rosters.events.players import delete_event
from rosters.models import Battle, Club, Event, EventEntry, KeptThing, Owner, Photo, StoredRoster
from rosters.models.write_lock import write_lock
from rosters.owners.deletion import anonymise_entry, delete_owner
from rosters.photos import store as photo_store


@write_lock()
@transaction.atomic
def remove(thing: Model) -> None:
    """For good: a roster does not go to the bin, from which its owner could bring it back."""
    shown = list(photos_of(thing).values_list("pk", flat=True)) if isinstance(thing, KeptThing) else []
    match thing:
        case Photo():
            photo_store.remove(thing)
        case Owner():
            delete_owner(thing)
        case EventEntry():
            anonymise_entry(thing)
            StoredRoster.objects.filter(warband__entry=thing).delete()
        case Event():
            delete_event(thing)
        case Battle():
            battle_store.delete(thing)
        case Club():
            club_store.delete(thing)
        case _:
            thing.delete()
    photo_store.unkept().filter(pk__in=shown).delete()
