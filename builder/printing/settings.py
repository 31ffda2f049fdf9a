"""Print settings: those in the address first, then what this browser used last."""

from dataclasses import asdict, replace
from typing import Any

from django import forms
from django.http import HttpRequest, QueryDict

from builder.common.forms import LenientForm
from rosters.sheets.options import SETTINGS, Options

COOKIE = "muster_print"


class SettingsForm(LenientForm):
    def full_clean(self) -> None:
        self.fields = {name: forms.ChoiceField(choices=list(choices.items())) for name, choices in SETTINGS.items()}
        super().full_clean()


def options_of(request: HttpRequest) -> Options:
    given: dict[str, Any] = QueryDict(request.COOKIES.get(COOKIE, "")[:500]).dict() | request.GET.dict()
    only = frozenset(request.GET.getlist("only"))  # It is about one roster, so it is not remembered.
    return Options(**SettingsForm(given).cleaned_data, only=only)


def as_json(options: Options) -> dict[str, Any]:
    """For a task's arguments."""
    return asdict(options) | {"only": sorted(options.only)}


def options_from(values: dict[str, Any]) -> Options:
    return replace(Options(**values), only=frozenset(values["only"]))
