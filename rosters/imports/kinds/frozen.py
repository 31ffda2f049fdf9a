"""Frozen copies."""

from dataclasses import replace

from django.db.models import Q
from django.utils import timezone

from rosters.formats import roster_json
from rosters.formats.reading import judge
from rosters.formats.roster_json import RosterDocument
from rosters.imports.kind import Kind
from rosters.imports.kinds.documents import as_stored, with_its_ruleset
from rosters.imports.records import FrozenRecord
from rosters.lists import store
from rosters.lists.titles import title_of
from rosters.models import EventList, FrozenCopy, KeptQuerySet, Owner
from rosters.owners import access
from rosters.photos import store as photo_store
from rosters.rulesets.games import library
from rosters.sheets.model import SHEET


def record_of(copy: FrozenCopy, viewer: Owner, known_as: str = "") -> FrozenRecord:
    copy = access.copy_as_seen(viewer, copy)
    # Built without checks: what this site stored is written as it is.
    return FrozenRecord.model_construct(
        id=known_as or copy.origin or copy.pk,
        title=copy.title,
        created=copy.created,
        roster=with_its_ruleset(copy.document),
        text=copy.text,
        sheet=SHEET.validate_json(copy.sheet),
    )


def copy_from(record: FrozenRecord, importer: Owner, owner: Owner | None) -> FrozenCopy:
    document = as_stored(importer, record.roster)
    sheet = replace(record.sheet, ruleset_id=roster_json.load(document).ruleset)
    copy = FrozenCopy.objects.create(
        owner=owner,
        title=record.title,
        sheet=SHEET.dump_json(sheet).decode(),
        document=document,
        text=record.text,
        created=record.created,
        origin=record.id,
        imported=timezone.now(),
    )
    photo_store.keep_those_in(copy, [document])
    return copy


def copies_of(owner: Owner) -> KeptQuerySet[FrozenCopy]:
    """The player's own, and those that they handed in to events."""
    entered = EventList.objects.handed_in_by(owner).values_list("copy", flat=True)
    return FrozenCopy.objects.filter(Q(owner=owner) | Q(pk__in=list(entered)))


class FrozenCopies(Kind[FrozenRecord]):
    NAME, ONE, MANY = "frozen", "frozen copy", "frozen copies"
    record = FrozenRecord

    def here(self, key: str) -> FrozenRecord | None:
        copy = copies_of(self.owner).first_known_as(key)
        return record_of(copy, self.owner) if copy else None

    def title(self, record: FrozenRecord) -> str:
        return record.title

    def put(self, key: str, record: FrozenRecord) -> None:
        copy_from(record, self.owner, self.owner)

    def remove(self, key: str) -> None:
        FrozenCopy.objects.owned_by(self.owner).filter(origin=key).delete()


class FrozenChoices(Kind[RosterDocument]):
    """The oldest downloads hold only a frozen copy's choices, so it is frozen anew, today."""

    NAME, ONE, MANY = "frozen-choices", "list to freeze again", "lists to freeze again"
    record = RosterDocument

    def here(self, key: str) -> RosterDocument | None:
        copy = copies_of(self.owner).first_known_as(key)
        return with_its_ruleset(copy.document) if copy else None

    def title(self, record: RosterDocument) -> str:
        return title_of(roster_json.roster_from(record))

    def put(self, key: str, record: RosterDocument) -> None:
        copy = store.freeze(judge(library(), roster_json.load(as_stored(self.owner, record))), self.owner)
        FrozenCopy.objects.filter(pk=copy.pk).update(origin=key)

    def remove(self, key: str) -> None:
        FrozenCopies(self.owner).remove(key)
