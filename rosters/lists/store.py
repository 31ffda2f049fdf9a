"""The one door for writing rosters. Each edit is a revision, saved in one transaction."""

from collections.abc import Callable
from typing import NamedTuple

from django.db import transaction
from django.db.models import Q
from django.http import Http404
from django.utils import timezone

from rosters.campaigns import guard
from rosters.engine.actions import Edit
from rosters.engine.bounds import check_bounds, check_count, check_text
from rosters.engine.evaluate import evaluate
from rosters.engine.report import Report
from rosters.engine.roster import Roster, RosterError
from rosters.formats import roster_json
from rosters.formats.exports import check_exports
from rosters.formats.reading import judge
from rosters.formats.text_writer import write_text
from rosters.lists.receipts import write_receipt
from rosters.lists.starters import Starter
from rosters.models import FrozenCopy, Owner, Revision, RosterQuerySet, StoredRoster, public_id
from rosters.models.write_lock import write_lock
from rosters.owners import access
from rosters.owners.personal import without_notes
from rosters.photos import store as photo_store
from rosters.rulesets import versions
from rosters.rulesets.games import library
from rosters.sheets.build import build_sheet
from rosters.sheets.model import SHEET, Remark, Sheet

REVISIONS_KEPT = 500
PRUNE_EVERY = 50
NAMED_REVISIONS = 50


class Stale(RosterError):
    """The roster has changed since the caller looked."""


class Saved(NamedTuple):
    revision: Revision
    before: Report
    report: Report
    is_new: bool

    @property
    def previous_number(self) -> int:
        """Of the revision that the edit found."""
        return self.revision.number - 1 if self.is_new else self.revision.number


class Move(NamedTuple):
    """What the next revision will hold."""

    roster: Roster
    label: str
    made_by: str
    undo: int | None
    redo: int | None = None


Step = Callable[[Revision, Report], Move]


def report_of(revision: Revision | FrozenCopy | Starter) -> Report:
    return judge(library(), roster_json.load(revision.document))


@transaction.atomic
def create(report: Report, owner: Owner | None, label: str) -> Revision:
    check_bounds(report.roster)
    document, receipt = roster_json.dump(report.roster), write_receipt(report)
    check_exports(report, document)
    versions.keep(report.catalogue)
    stored = StoredRoster.objects.create(owner=owner, key_may_delete=owner is None)
    photo_store.keep(stored, report.roster)
    return stored.revisions.create(number=1, label=label, made_by=label, document=document, receipt=receipt)


@transaction.atomic
def append(stored: StoredRoster, revisions: list[Revision]) -> None:
    """Stores revisions from an archive as they are, even if this site lacks their game. One undo takes all back."""
    stored.refresh_from_db(from_queryset=StoredRoster.objects.select_for_update())
    before = stored.version if stored.revisions.exists() else 0
    for number, revision in enumerate(revisions, before + 1):
        revision.roster, revision.number, revision.undo = stored, number, before or number - 1 or None
    Revision.objects.bulk_create(revisions)
    stored.version = before + len(revisions)
    stored.save(update_fields=["version"])
    named = stored.revisions.exclude(name="").count()
    check_count(named, NAMED_REVISIONS, "A roster can have at most {most} named versions.")
    photo_store.keep_those_in(stored, (revision.document for revision in revisions))


@write_lock()
@transaction.atomic
def save(rosters: RosterQuerySet, step: Step, token: str = "") -> Saved:
    """Applies a step to the newest revision of the one roster in `rosters`, under a lock on its row."""
    return save_locked(rosters.select_for_update(of=["self"]).first(), step, token)


@write_lock()
@transaction.atomic
def save_for(owner: Owner | None, roster_id: str, step: Step, token: str = "") -> Saved:
    """The same for a roster that a player may edit."""
    rosters = StoredRoster.objects.live().select_for_update()
    return save_locked(access.held(rosters, owner, roster_id), step, token)


def save_locked(stored: StoredRoster | None, step: Step, token: str, *, is_by_campaign: bool = False) -> Saved:
    if stored is None:
        raise Http404
    wanted = Q(number=stored.version) | Q(token=token) if token else Q(number=stored.version)
    current, *earlier = stored.revisions.filter(wanted).order_by("-number")
    before = report_of(current)
    if token and (earlier or current.token == token):
        return Saved(current, before, before, False)
    move = step(current, before)
    roster = move.roster
    if before.catalogue.game.campaign and not is_by_campaign:
        check_bounds(roster)
        roster = guard.guarded(stored, before, roster)
    if roster == before.roster and move.label == move.made_by:  # An edit that changes nothing leaves no trace.
        return Saved(current, before, before, False)
    check_bounds(roster)
    if (roster.game, roster.ruleset) == (before.roster.game, before.roster.ruleset):
        after = evaluate(before.catalogue, roster, before)
    else:
        after = judge(library(), roster)
        versions.keep(after.catalogue)
    document = roster_json.dump(roster)
    if len(document) > len(current.document):  # One that is too large already can always be cut down.
        check_exports(after, document)
    photo_store.keep(stored, roster, before.roster)
    stored.version += 1
    stored.save(update_fields=["version"])
    revision = Revision.objects.create(
        roster=stored,
        number=stored.version,
        label=move.label,
        made_by=move.made_by,
        document=document,
        receipt=write_receipt(after),
        token=token,
        undo=move.undo,
        redo=move.redo,
    )
    if stored.version % PRUNE_EVERY == 0:
        stored.revisions.filter(number__lte=stored.version - REVISIONS_KEPT, name="").delete()
    return Saved(revision, before, after, True)


def editing(edit: Callable[[Report], Edit]) -> Step:
    def step(current: Revision, report: Report) -> Move:
        roster, label = edit(report)
        return Move(roster, label, label, current.number)

    return step


def only_if(step: Step, is_meant: Callable[[Revision], bool]) -> Step:
    """For a step that would overwrite what its sender has not seen."""

    def checked(current: Revision, report: Report) -> Move:
        if not is_meant(current):
            raise Stale("The roster has changed since then, so nothing was overwritten. Look at it and try again.")
        return step(current, report)

    return checked


def earlier(current: Revision, number: int | None, missing: str) -> tuple[Revision, Roster]:
    revision = current.roster.revisions.filter(number=number).first() if number else None
    if revision is None:
        raise RosterError(missing)
    return revision, roster_json.load(revision.document)


def undo(current: Revision, report: Report) -> Move:
    target, roster = earlier(current, current.undo, "There is nothing to undo.")
    return Move(roster, f"Undid: {current.made_by}", target.made_by, target.undo, current.number)


def redo(current: Revision, report: Report) -> Move:
    target, roster = earlier(current, current.redo, "There is nothing to redo.")
    return Move(roster, f"Redid: {target.made_by}", target.made_by, current.number, target.redo)


def restoring(number: int) -> Step:
    def step(current: Revision, report: Report) -> Move:
        _, roster = earlier(current, number, "That version is no longer kept.")
        label = f"Restored version {number}"
        return Move(roster, label, label, current.number)

    return step


def name_revision(revision: Revision, name: str) -> None:
    """An empty name takes its name away."""
    check_text(name)
    if name:
        others = revision.roster.revisions.exclude(name="").exclude(pk=revision.pk)
        check_count(others.count() + 1, NAMED_REVISIONS, "A roster can have at most {most} named versions.")
    Revision.objects.filter(pk=revision.pk).update(name=name)
    photo_store.keep_those_in(revision.roster, [revision.document])


def delete(stored: StoredRoster) -> None:
    guard.check_may_delete(stored)
    now = timezone.now()
    StoredRoster.objects.filter(pk=stored.pk).update(deleted=now)
    StoredRoster.objects.past_saving(now).delete()


def undelete(stored: StoredRoster) -> None:
    StoredRoster.objects.filter(pk=stored.pk).update(deleted=None)


def sheet_of(copy: FrozenCopy) -> Sheet:
    sheet = SHEET.validate_json(copy.sheet)
    if copy.imported:
        doubt = f"Imported from a download on {copy.imported:%d %B %Y}. This site did not date or judge it."
        sheet.notices.insert(0, Remark(doubt))
    return sheet


def freeze(report: Report, owner: Owner | None, *, with_notes: bool = True) -> FrozenCopy:
    versions.keep(report.catalogue)
    copy = FrozenCopy(
        owner=owner,
        title=report.title,
        sheet=SHEET.dump_json(build_sheet(report)).decode(),
        document=roster_json.dump(report.roster),
        text=write_text(report),
    )
    copy = copy if with_notes else without_notes(copy)
    copy.save(force_insert=True)
    photo_store.keep(copy, report.roster)
    return copy


def delete_frozen(copy: FrozenCopy) -> None:
    copy.delete()


def create_variant(of: StoredRoster, report: Report, owner: Owner | None, label: str) -> Revision:
    with transaction.atomic():
        made = create(report, owner, label)
        StoredRoster.objects.filter(pk__in=(of.pk, made.roster_id)).update(
            family=of.family or public_id(), folder=of.folder
        )
    return made


def leave_family(stored: StoredRoster) -> None:
    stored.row.update(family="")


def put_in_folder(stored: StoredRoster, folder: str) -> None:
    """A folder is only a name that some rosters have. An empty one takes the roster out."""
    folder = " ".join(folder.split())
    check_text(folder)
    stored.row.update(folder=folder)
