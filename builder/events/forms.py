"""What organisers and players send."""

from django import forms

from builder.common.forms import LenientForm, Text, Texts
from builder.pasting.forms import ListForm
from factions.library import library
from rosters.engine import bounds
from rosters.engine.intents import whole_number
from rosters.engine.roster import RosterError


class EventForm(forms.Form):
    name = forms.CharField(label="Event name", max_length=bounds.NAME)
    game = forms.ChoiceField(choices=lambda: [(game.id, game.name) for game in library().games])
    limit = forms.IntegerField(
        min_value=1, max_value=bounds.POINTS, required=False, help_text="Leave it empty for the game’s standard size."
    )


class HandInForm(ListForm):
    player = Text()
    roster = Text()

    def content(self) -> bytes | str:
        sent, chosen = super().content(), str(self.cleaned_data["roster"])
        if sent.strip() and chosen:
            raise RosterError("You chose one of your rosters and gave a list too. Keep only the one that you mean.")
        if not (sent.strip() or chosen):
            raise RosterError("Choose one of your rosters, paste a list, or choose a file.")
        return chosen or sent


class SeveralFiles(forms.FileInput):
    allow_multiple_selected = True


class DeskForm(LenientForm):
    do = Text()
    lists = Text()
    files = Texts(widget=SeveralFiles)  # type: ignore[assignment]

    def clean(self) -> None:
        verb, _, entry = self.cleaned_data["do"].partition("|")
        self.cleaned_data |= {"do": verb or "add", "entry": whole_number(entry)}
