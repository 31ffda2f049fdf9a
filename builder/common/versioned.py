"""A form that says what it showed, so that a save never reverts what someone else changed meanwhile."""

import json
from collections.abc import Mapping
from typing import Any

from django import forms
from pydantic import TypeAdapter, ValidationError

from rosters.engine.roster import RosterError
from rosters.owners.saves import Clash, changed_fields

SHOWN = TypeAdapter(dict[str, str])


def in_words(field: forms.Field, value: Any) -> str:
    """A value as the player reads it in its field."""
    if isinstance(field, forms.BooleanField):
        return "yes" if value else "no"
    if isinstance(field, forms.ChoiceField):
        return str(dict(field.widget.choices).get(value or "", value or ""))
    return str(field.widget.format_value(value) or "").replace("\r\n", "\n").strip()


class VersionedForm(forms.Form):
    """Its template must have `{{ parts.version(form) }}`."""

    told = ""

    def __init__(self, data: Any = None, **options: Any) -> None:
        super().__init__(data, label_suffix="", **options)

    def words_for(self, values: Mapping[str, Any]) -> dict[str, str]:
        return {name: in_words(field, values.get(name)) for name, field in self.fields.items()}

    def version(self) -> list[tuple[str, str]]:
        return [("was", self.data.get("was") or json.dumps(self.words_for(self.initial))), ("told", self.told)]

    def changes(self, stored: Mapping[str, Any]) -> dict[str, Any]:
        """The fields to write, given what `initial` would be by now. Call it under the thing's lock."""
        now, sent = self.words_for(stored), self.words_for({field.name: field.data for field in self})
        try:
            was = now | SHOWN.validate_json(self.data.get("was") or "{}")
        except ValidationError:
            raise RosterError("That form cannot be read. Reload the page and try again.") from None
        was = {name: was[name] for name in now}
        names = changed_fields(was, now, sent, self.data.get("told", ""), lambda name: str(self[name].label))
        return {name: self.cleaned_data[name] for name in names}

    def refuse(self, error: Exception) -> None:
        """Shows why, with all that was typed."""
        self.told = error.token if isinstance(error, Clash) else ""
        self.add_error(None, getattr(error, "problem", str(error)))
