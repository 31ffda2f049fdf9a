"""The size of a new roster."""

from builder.common.forms import LenientForm, Text
from rosters.formats.header import read_limit


class SizeForm(LenientForm):
    limit = Text()
    other = Text()

    def chosen(self, standard: int) -> int:
        return read_limit(self.cleaned_data["other"] or self.cleaned_data["limit"] or str(standard))
