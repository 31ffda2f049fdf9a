"""The games of this site: its books, and the rulesets that its players have stored."""

import re
from functools import cache

from django.conf import settings

from factions.library import Library

ID = re.compile("[a-z0-9]{16,24}")


def text_of(version_id: str) -> str | None:
    from rosters.models import RulesetVersion  # Commands import this module before Django has loaded its models.

    if not ID.fullmatch(version_id):
        return None
    return RulesetVersion.objects.filter(pk=version_id).values_list("text", flat=True).first()


@cache
def library() -> Library:
    return Library(settings.GAME_FOLDERS, text_of)
