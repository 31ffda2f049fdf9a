"""Where the player is in their list of rosters."""

from builder.common.forms import LenientForm, Text
from rosters.engine import bounds


class PlaceForm(LenientForm):
    q = Text()
    game = Text()
    folder = Text()
    page = Text()

    def clean_q(self) -> str:
        return str(self.cleaned_data["q"])[: bounds.NAME]

    def as_query(self) -> dict[str, str]:
        return {name: value for name, value in self.cleaned_data.items() if value}
