"""How a player is known again: by a browser's cookie, or by the one recovery code. Only digests are stored."""

import hashlib
import re
import secrets

from django.db import transaction
from django.utils import timezone

from rosters.engine.roster import RosterError
from rosters.models import ID_LETTERS, Owner, StoredRoster

GROUPS, GROUP = 5, 4  # 100 random bits, so that a fast digest is enough.
CODE = re.compile(r"[a-z0-9]{4}(-[a-z0-9]{4}){4}", re.I)


def digest(token: str) -> str:
    return hashlib.sha256(token.encode(errors="replace")).hexdigest()


def browser_with(token: str) -> Owner | None:
    return Owner.objects.filter(digest=digest(token)).first()


def register_browser(token: str) -> Owner:
    return Owner.objects.get_or_create(digest=digest(token))[0]


def note_visit(browser: Owner) -> None:
    Owner.objects.filter(pk=browser.pk).update(seen=timezone.localdate())


def digest_of_code(typed: str) -> str:
    """In any case and spacing, alone or in its link."""
    return digest(re.sub("[^a-z0-9]", "", typed.rpartition("key=")[2].casefold()))


def owner_with(code: str) -> Owner | None:
    return Owner.objects.filter(recovery_digest=digest_of_code(code)).first()


def version_of_code(owner: Owner) -> str:
    """Tells one code from the next, and gives nothing away."""
    return digest(owner.recovery_digest)[:8] if owner.recovery_digest else ""


@transaction.atomic
def new_code(owner: Owner, seen: str) -> str:
    """A form that is sent twice must not void the code that the player has just written down."""
    owner.refresh_from_db(from_queryset=Owner.objects.select_for_update())
    if version_of_code(owner) != seen:
        raise RosterError("A code was made a moment ago, and it still works. If you did not keep it, replace it now.")
    code = "-".join("".join(secrets.choice(ID_LETTERS) for _ in range(GROUP)) for _ in range(GROUPS))
    owner.recovery_digest = digest_of_code(code)
    owner.save(update_fields=["recovery_digest"])
    return code


@transaction.atomic
def move_code(giver: Owner, taker: Owner) -> None:
    code = Owner.objects.get(pk=giver.pk).recovery_digest
    Owner.objects.filter(pk=giver.pk).update(recovery_digest=None)
    Owner.objects.filter(pk=taker.pk).update(recovery_digest=code)


def act_as(browser: Owner, owner: Owner | None) -> None:
    """With none, the browser is itself again."""
    Owner.objects.filter(pk=browser.pk).update(acts_as=None if owner == browser else owner)


@transaction.atomic
def shut_out_other_browsers(owner: Owner, browser: Owner) -> None:
    owner.other_browsers.exclude(pk=browser.pk).update(acts_as=None)
    if owner != browser:
        Owner.objects.filter(pk=owner.pk).update(digest=None)


@transaction.atomic
def take_roster(stored: StoredRoster, owner: Owner) -> None:
    """By a roster's own recovery link. Whoever owned it stays as a guest."""
    stored.members.add(*filter(None, [stored.owner]))
    stored.row.update(owner=owner, deleted=None)


def void_recovery_link(stored: StoredRoster) -> None:
    stored.row.update(recovery_key="")
