"""The one door for writing a report."""

import re
from importlib.metadata import version

from django.db.models import QuerySet

from factions.catalogue import Catalogue, Entry
from rosters.engine import bounds
from rosters.engine.roster import RosterError
from rosters.models import Feedback
from rosters.rulesets.games import library

VISITORS_PAGE = re.compile(r"/(?:r|f|e|b|h|c|clubs)/[a-z0-9]{16}/[\w/-]{0,100}", re.ASCII)


def is_reportable(page: str) -> bool:
    """Those that show what visitors wrote. A player's own page may have a key in its path."""
    return bool(VISITORS_PAGE.fullmatch(page)) and not any(own in page for own in ("/edit/", "/player/"))


def add(kind: Feedback.Kind, subject: str, page: str, words: str, data_version: str = "") -> None:
    """The same report twice is one, until it is dealt with."""
    words = words.replace("\r\n", "\n").strip()
    bounds.check_text(words, bounds.NOTES)
    if not words:
        raise RosterError("Say what is wrong first.")
    facts = {"kind": kind, "subject": subject, "page": page, "words": words, "data_version": data_version}
    if not Feedback.objects.filter(**facts, is_done=False).exists():
        Feedback.objects.create(**facts)


def add_mistake(catalogue: Catalogue, entry: Entry, page: str, words: str) -> None:
    data_version = f"Muster {version('muster')}, data {library().data_version(catalogue.id)}"
    add(Feedback.Kind.MISTAKE, f"{entry.name} ({catalogue.id}: {entry.id})", page, words, data_version)


def add_abuse(page: str, words: str) -> None:
    add(Feedback.Kind.ABUSE, page, page, words)


def mark_done(reports: QuerySet[Feedback]) -> None:
    reports.update(is_done=True)
