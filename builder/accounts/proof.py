"""Whether a player has only just proved who they are. A session that was left open has not."""

import time

from django.http import HttpRequest

SECONDS = 900


def note(request: HttpRequest, by_code: bool = False) -> None:
    request.session["proved"] = {"at": time.time(), "by_code": by_code}


def is_recent(request: HttpRequest, by_code: bool = False) -> bool:
    proved = request.session.get("proved", {"at": 0, "by_code": False})
    return bool(time.time() - proved["at"] < SECONDS and (proved["by_code"] or not by_code))
