"""What a campaign's players and organisers send."""

from typing import Any

from django import forms

from builder.common.forms import LenientForm, Number, Text, Texts
from builder.common.versioned import VersionedForm
from factions.campaign import CampaignSpec

# Each field's keys in the section, its label, and its least and most.
FIGURES = {
    "win": (("income", "win"), "Pay for a win, % of the starting funds", 0, 100),
    "draw": (("income", "draw"), "Pay for a draw or a bye, %", 0, 100),
    "loss": (("income", "loss"), "Pay for a loss, %", 0, 100),
    "underdog": (("underdog",), "Help for a poorer warband, % of the gap to the richest", 0, 100),
    "fought": (("experience", "fought"), "Experience for fighting", 0, 30),
    "survived": (("experience", "survived"), "Experience for surviving", 0, 30),
    "kill": (("experience", "kill"), "Experience for each kill", 0, 30),
    "won": (("experience", "won"), "Experience for a win", 0, 30),
    "most_advances": (("most_advances",), "Most advances for one unit", 0, 10),
    "resale": (("resale",), "Resale, % of the price paid", 0, 100),
    "cap": (("cap",), "Limit in a battle, % of the starting funds", 100, 1000),
}


class RulesForm(VersionedForm):
    def __init__(self, data: Any, rules: CampaignSpec) -> None:
        super().__init__(data, initial=self.showing(rules), auto_id="rules-%s")
        for name, (_, label, least, most) in FIGURES.items():
            self.fields[name] = forms.IntegerField(label=label, min_value=least, max_value=most)

    @classmethod
    def showing(cls, rules: CampaignSpec) -> dict[str, int]:
        written = rules.model_dump()
        return {name: written[at[0]][at[1]] if at[1:] else written[at[0]] for name, (at, *_) in FIGURES.items()}

    def changed_figures(self, rules: CampaignSpec) -> dict[tuple[str, ...], int]:
        return {FIGURES[name][0]: value for name, value in self.changes(self.showing(rules)).items()}


class WarbandForm(LenientForm):
    faction = Text()
    fights = Texts()
    shown = Texts()
    unit = Text()
    thing = Text()
    once = Text()
    what = Text()
    amount = Text()
    why = Text()
    target = Number()
    territory = Number()


class TerritoryForm(LenientForm):
    name = Text()
    income = Number()
    territory = Number()
    to = Text()  # `table` or `player`, and an id.
    why = Text()


class StoryForm(LenientForm):
    words = Text()
