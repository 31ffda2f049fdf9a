"""What an editing form sends, whether the queue sends it or the browser does."""

import hashlib

from builder.common.forms import LenientForm, Number, Sent, Text, Texts
from builder.editor.senders import TOKEN, Sender


class EditForm(LenientForm):
    do = Text()  # An intent's code.
    value = Text()  # A field's text, or a proposal.
    was = Sent()  # What the field held before the player typed.
    picker = Text()  # The picker that it came from.
    opened_for = Text()  # That picker's unit; the roster's also adds to its groups.
    scope = Text()  # Whether that was for "one" model of a row, or for "all".
    target = Text()  # Where a row was dropped,
    side = Text()  # and on which side of that.
    without = Texts()  # The units that a proposal may not add.
    keep = Texts()
    seen = Number()  # The revision on the screen when the player acted,
    shown = Number()  # and when the queue sent it.
    token = Text()  # The queue's.
    once = Text()  # A plain form has one token for the whole page.

    @property
    def sender(self) -> Sender:
        sent = self.cleaned_data
        if queued := TOKEN.fullmatch(sent["token"]):
            return Sender(queued[0], queued["tab"], sent["seen"])
        edit = f"{sent['once']} {sent['do']}"
        if sent["was"] is not None or sent["value"]:
            edit += f" {sent['seen']} {sent['value']}"
        return Sender(hashlib.sha256(edit.encode()).hexdigest()[:32] if sent["once"] else "", "", sent["seen"])

    @property
    def on_screen(self) -> int:
        return int(self.cleaned_data["shown" if "shown" in self.data else "seen"])
