"""Who sent an edit, and what they had seen."""

import re
from typing import NamedTuple

from rosters.engine.roster import Roster
from rosters.formats import roster_json
from rosters.models import Revision

# The queue's tokens name the tab, the run (one tap, or one stretch of typing) and the request.
TOKEN = re.compile(r"(?P<run>(?P<tab>[0-9a-f]{8}-)[0-9a-f]{8}-)[0-9a-f]{8}")


def run_of(token: str) -> str:
    match = TOKEN.fullmatch(token)
    return match["run"] if match else ""


class Sender(NamedTuple):
    token: str  # The same for a retry, and different for any other request.
    tab: str  # Empty for a plain form.
    seen: int  # The revision on the screen when the player acted.

    def has_seen(self, current: Revision) -> bool:
        """Whether all that has happened since is the sender's own doing."""
        if current.number == self.seen:
            return True
        since = current.roster.revisions.filter(number__gt=self.seen, number__lte=current.number)
        return bool(self.tab) and current.number > self.seen and not since.exclude(token__startswith=self.tab).exists()

    def saw(self, current: Revision) -> Roster | None:
        """The roster that was on the screen, if it is not the current one."""
        shown = current.roster.revisions.filter(number=self.seen).first() if 0 < self.seen < current.number else None
        return roster_json.load(shown.document) if shown else None

    def continues(self, current: Revision) -> bool:
        return bool(self.tab) and run_of(current.token) == run_of(self.token)
