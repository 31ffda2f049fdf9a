"""A list as a player sends it: typed, as a file, or line by line from the review."""

import hashlib
from collections.abc import Iterable

from django import forms

from builder.common.forms import LenientForm, Sent, Text, Texts
from rosters.engine.intents import whole_number
from rosters.formats.pasted.reader import Answers, Reading


def digest(lines: Iterable[str]) -> str:
    return hashlib.sha256("\n".join(line.rstrip() for line in lines).strip().encode(errors="replace")).hexdigest()[:16]


class ListForm(LenientForm):
    list = Text()
    line = Texts()
    file = Sent(widget=forms.FileInput)
    reviewed = Text()  # The digest of the lines that the player has been shown.
    again = Sent()
    reword = Text()  # A tap on another reading: a line's number, a bar, and what takes its place.
    settle = Text()  # A tap that says that a line is right as it was read: the line.
    settled = Texts()
    column = Texts()

    @property
    def typed(self) -> str:
        lines = self.cleaned_data["line"] or str(self.cleaned_data["list"]).splitlines(keepends=False)
        number, _, reworded = self.cleaned_data["reword"].partition("|")
        if not (self.cleaned_data["line"] or number):
            return str(self.cleaned_data["list"])
        return "\n".join(reworded if at == whole_number(number) else line for at, line in enumerate(lines, 1))

    @property
    def answers(self) -> Answers:
        settled = dict.fromkeys(filter(None, [*self.cleaned_data["settled"], self.cleaned_data["settle"]]))
        return Answers(tuple(settled), self.cleaned_data["column"])

    def content(self) -> bytes | str:
        file = self.cleaned_data["file"]
        return file.read() if file else self.typed

    def needs_review(self, reading: Reading) -> bool:
        sent = self.cleaned_data
        if sent["again"] is not None or sent["reword"] or sent["settle"]:
            return bool(reading.rows)
        is_open = reading.notices or reading.layout or any(row.doubts or row.rewordings for row in reading.rows)
        return bool(is_open) and sent["reviewed"] != digest(row.raw for row in reading.rows)
