"""What the collection's page sends."""

from collections.abc import Mapping

from django import forms
from django.http import QueryDict

from builder.common.forms import LenientForm, Sent, Text, Texts
from factions.catalogue import Entry
from rosters.collection.store import MOST_OWNED
from rosters.engine.roster import RosterError
from rosters.formats.owned_list import Count
from rosters.models import OwnedModel
from rosters.owners.saves import changed_fields


class FillForm(LenientForm):
    roster = Text()
    list = Text()
    file = Sent(widget=forms.FileInput)
    column = Texts()


class CountsForm(forms.Form):
    """It has the figures that were sent, each with what it showed. With script they are only those that changed."""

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
        was, now, sent = self.figures(rows)
        changed = changed_fields(was, now, sent, self.data.get("told", ""), self.label_of)
        wanted = now | {name: sent[name] for name in changed}
        return [
            Count(entry.key, entry.name, int(wanted[f"owned-{entry.key}"]), int(wanted[f"painted-{entry.key}"]))
            for entry in self.kinds
            if f"owned-{entry.key}" in changed or f"painted-{entry.key}" in changed
        ]

    def figures(self, rows: Mapping[str, OwnedModel]) -> tuple[dict[str, str], dict[str, str], dict[str, str]]:
        now: dict[str, str] = {}
        for entry in self.kinds:
            row = rows.get(entry.key, OwnedModel())
            now |= {f"owned-{entry.key}": str(row.owned), f"painted-{entry.key}": str(row.painted)}
        was = {name: str(self.data.get(f"was-{name}", figure)) for name, figure in now.items()}
        return was, now, {name: str(self.cleaned_data[name] or 0) for name in now}

    def label_of(self, name: str) -> str:
        return f"{self.fields[name].label}, {name.partition('-')[0]},"
