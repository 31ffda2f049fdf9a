"""What the collection's page sends."""

from collections.abc import Mapping

from django import forms
from django.http import QueryDict

from builder.common.forms import LenientForm, Text
from factions.catalogue import Entry
from rosters.collection import MOST_OWNED
from rosters.engine.roster import RosterError
from rosters.formats.owned_list import Count
from rosters.models import OwnedModel


class FillForm(LenientForm):
    roster = Text()
    list = Text()


class CountsForm(forms.Form):
    """It has the figures that were sent, which with script are only those that changed."""

    def __init__(self, data: QueryDict, kinds: list[Entry]) -> None:
        super().__init__(data)
        self.kinds = [entry for entry in kinds if f"owned-{entry.key}" in data]
        for entry in self.kinds:
            for what in ("owned", "painted"):
                field = forms.IntegerField(label=entry.name, min_value=0, max_value=MOST_OWNED, required=False)
                self.fields[f"{what}-{entry.key}"] = field

    def counts(self, rows: Mapping[str, OwnedModel]) -> list[Count]:
        for field in (field for field in self if field.errors):
            raise RosterError(f"{field.label}: give a whole number from 0 to {MOST_OWNED:,}.")
        found = []
        for entry in self.kinds:
            owned, painted = (self.cleaned_data[f"{what}-{entry.key}"] or 0 for what in ("owned", "painted"))
            if owned or entry.key in rows:
                found.append(Count(entry.key, entry.name, owned, painted))
        return found
