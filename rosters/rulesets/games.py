"""The games of this site: its books, and the rulesets that its players have stored."""

import re
from functools import cache

from django.conf import settings

from factions.library import Library
from rosters.models import RulesetVersion

ID = re.compile("[a-z0-9]{16,24}")


def text_of(version_id: str) -> str | None:
    versions = RulesetVersion.objects.filter(pk=version_id) if ID.fullmatch(version_id) else ()
    return next((version.text for version in versions), None)


@cache
def library() -> Library:
    return Library(settings.GAME_FOLDERS, text_of)
