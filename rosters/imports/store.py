"""The one door for writing imports: holding a batch for its review, applying it, and undoing it."""

import zlib
from collections import Counter
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Any

from django.db import transaction
from django.utils import timezone
from pydantic import TypeAdapter

from factions.rulesets.text import RulesetError
from rosters.engine.progress import Progress, reported, unwatched
from rosters.engine.roster import RosterError
from rosters.imports.kind import Batch, Kind, Offer, Resend, State
from rosters.imports.kinds import (
    battles,
    cards,
    clubs,
    events,
    frozen,
    holdings,
    miniatures,
    pasted_rows,
    players,
    rosters,
    rulesets,
)
from rosters.imports.review import as_text, fingerprint, item_for, kinds_for
from rosters.models import Import, ImportStep, Owner
from rosters.models.batching import in_batches
from rosters.models.write_lock import write_lock

EVERY_KIND: list[type[Kind[Any]]] = [
    *(rulesets.Rulesets, rosters.Rosters, rosters.Photos, frozen.FrozenCopies, frozen.FrozenChoices),
    *(cards.Cards, miniatures.Miniatures, events.Events, players.Players, battles.Battles, clubs.Clubs),
    *(pasted_rows.PastedRows, holdings.Holdings, holdings.RecoveryCode),
]
KINDS = {kind.NAME: kind for kind in EVERY_KIND}
HeldBatch = tuple[list[tuple[str, str, str, bool]], list[str], list[str], Resend | None]
HELD: TypeAdapter[HeldBatch] = TypeAdapter(HeldBatch)
MOST_WAITING = 5  # Of one player's batches.


@dataclass
class Outcome:
    done: Counter[type[Kind[Any]]] = field(default_factory=Counter)
    failures: list[str] = field(default_factory=list)
    overtaken: int = 0  # Ticked, but changed since the review.


def packed(batch: Batch) -> bytes:
    offers = [(offer.kind.NAME, offer.key, as_text(offer.record), offer.is_meant) for offer in batch.offers]
    return zlib.compress(HELD.dump_json((offers, batch.unread, batch.notes, batch.resend)))


def hold(owner: Owner, batch: Batch) -> Import:
    waiting = owner.imports.filter(applied=None).order_by("-created").values_list("pk", flat=True)
    owner.imports.filter(pk__in=list(waiting[MOST_WAITING - 1 :])).delete()
    return owner.imports.create(title=batch.title, back=batch.back, offered=packed(batch))


def hold_instead(held: Import, batch: Batch) -> None:
    Import.objects.filter(pk=held.pk, applied=None).update(offered=packed(batch))


def batch_of(held: Import) -> Batch:
    text = zlib.decompress(held.offered)
    rows, unread, notes, resend = HELD.validate_json(text)
    offers = [
        Offer(KINDS[name], key, KINDS[name].record.model_validate_json(record), is_meant)
        for name, key, record, is_meant in rows
    ]
    return Batch(held.title, held.back, offers, unread, notes, resend)


@contextmanager
def one_step(owner: Owner, outcome: Outcome, title: str) -> Iterator[None]:
    """A thing is written whole or not at all, and one that is refused does not stop the rest."""
    try:
        with write_lock(), transaction.atomic():
            Owner.objects.select_for_update(no_key=True).filter(pk=owner.pk).first()
            yield
    except (RosterError, RulesetError) as error:
        outcome.failures.append(f"{title}: {error}")


def apply(made: Import, batch: Batch, ticked: Collection[str], progress: Progress = unwatched) -> Outcome:
    """Sending it twice changes nothing more, as the ticks then name things as they no longer are."""
    outcome, kinds, left = Outcome(), kinds_for(made.owner, batch), set(ticked)
    earlier = [] if made._state.adding else list(made.steps.values_list("kind", flat=True))  # Of a run that was killed.
    outcome.done.update(KINDS[name] for name in earlier)
    for offer in reported(batch.offers, progress):
        kind = kinds[offer.kind]
        with one_step(made.owner, outcome, kind.title(offer.record)):
            item = item_for(kind, offer)
            if item.token not in left or item.comparison.state is State.SAME:
                continue
            left.remove(item.token)
            kind.put(item.key, item.result)
            before, after = as_text(item.here), fingerprint(as_text(kind.here(item.key)))
            if made._state.adding:
                made.save()
            made.steps.create(kind=kind.NAME, key=item.key, name=kind.title(item.result), before=before, after=after)
            outcome.done[offer.kind] += 1
    outcome.overtaken = max(0, len(left) - len(earlier))
    if outcome.done:
        made.applied, made.offered = timezone.now(), b""
        made.save(update_fields=["applied", "offered"])
    return outcome


def take_back(kind: Kind[Any], step: ImportStep) -> None:
    if fingerprint(as_text(kind.here(step.key))) != step.after:
        raise RosterError("It has been changed or deleted since, so it stays as it is.")
    if step.before:
        kind.put(step.key, kind.record.model_validate_json(step.before))
    else:
        kind.remove(step.key)


def undo(made: Import) -> Outcome:
    outcome, kinds = Outcome(), {name: kind(made.owner, "Took back an import") for name, kind in KINDS.items()}
    for step in in_batches(made.steps.filter(is_undone=False).order_by("-pk")):
        with one_step(made.owner, outcome, step.name):
            if made.steps.filter(pk=step.pk, is_undone=False).update(is_undone=True):
                take_back(kinds[step.kind], step)
                outcome.done[KINDS[step.kind]] += 1
    return outcome
