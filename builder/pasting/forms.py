"""A list as a player sends it: typed, as a file, or line by line from the review."""

import hashlib
from collections.abc import Iterable

from django import forms

from builder.common.forms import LenientForm, Sent, Text, Texts
from rosters.formats.pasted.reader import Reading


def digest(lines: Iterable[str]) -> str:
    return hashlib.sha256("\n".join(line.rstrip() for line in lines).strip().encode()).hexdigest()[:16]


class ListForm(LenientForm):
    list = Text()
    line = Texts()
    file = Sent(widget=forms.FileInput)
    reviewed = Text()  # The digest of the lines that the player has been shown.
    again = Sent()

    @property
    def typed(self) -> str:
        return "\n".join(self.cleaned_data["line"]) or str(self.cleaned_data["list"])

    def content(self) -> bytes | str:
        file = self.cleaned_data["file"]
        return file.read() if file else self.typed

    def needs_review(self, reading: Reading) -> bool:
        if self.cleaned_data["again"] is not None:
            return bool(reading.rows)
        return bool(reading.notices) and self.cleaned_data["reviewed"] != digest(row.raw for row in reading.rows)
