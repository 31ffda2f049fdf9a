"""What organisers and players send."""

from typing import Any

from django import forms

from builder.common.forms import LenientForm, Text, Texts
from builder.pasting.forms import ListForm
from factions.catalogue import HOUSE
from factions.library import library
from rosters.engine import bounds
from rosters.engine.intents import whole_number
from rosters.engine.roster import RosterError
from rosters.models import Owner
from rosters.rulesets import versions


class EventForm(forms.Form):
    name = forms.CharField(label="Event name", max_length=bounds.NAME)
    game = forms.ChoiceField(label="Game and rules")
    ruleset_link = forms.CharField(
        label="Or the link of someone’s house rules", required=False, max_length=300, help_text="Optional."
    )
    limit = forms.IntegerField(
        min_value=1, max_value=bounds.POINTS, required=False, help_text="Leave it empty for the game’s standard size."
    )

    def __init__(self, data: Any, owner: Owner | None, **options: Any) -> None:
        super().__init__(data, label_suffix="", **options)
        choices = [(game.id, game.name) for game in library().games]
        choices += [(HOUSE + one.pk, f"{one.name} (your ruleset)") for one in (owner.rulesets.all() if owner else ())]
        self.fields["game"] = forms.ChoiceField(label="Game and rules", choices=choices)

    def clean(self) -> None:
        game = self.cleaned_data.get("game", "")
        link = self.cleaned_data.get("ruleset_link") or (game.removeprefix(HOUSE) if game.startswith(HOUSE) else "")
        try:
            self.catalogue = versions.catalogue(versions.linked(link)) if link else library().get(game)
        except RosterError as error:
            raise forms.ValidationError({"ruleset_link": str(error)}) from None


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
