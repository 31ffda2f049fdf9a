"""Forms that are never shown with their errors: what is missing or odd counts as nothing."""

from typing import Any

from django import forms
from django.http import HttpRequest
from django.utils.http import url_has_allowed_host_and_scheme

from rosters.engine.intents import whole_number


class Text(forms.Field):
    """Just as it was typed. Whatever stores it checks it, and names what is wrong."""

    def clean(self, value: Any) -> str:
        return value or ""


class Sent(forms.Field):
    """Like Text, but None if the form had no such field."""

    def clean(self, value: Any) -> Any:
        return value


class Texts(forms.Field):
    widget = forms.MultipleHiddenInput

    def clean(self, value: Any) -> list[str]:
        return list(value or ())


class Number(forms.Field):
    def clean(self, value: Any) -> int:
        return whole_number(value or "")


class LenientForm(forms.Form):
    """It is cleaned at once. An invalid choice is left out of `cleaned_data`."""

    def __init__(self, data: Any, files: Any = None) -> None:
        super().__init__(data, files)
        self.full_clean()


class NextForm(LenientForm):
    next = Text()

    def address(self, request: HttpRequest, otherwise: str) -> str:
        """Only one on this site."""
        sent: str = self.cleaned_data["next"]
        is_ours = sent.startswith("/") and url_has_allowed_host_and_scheme(sent, request.get_host())
        return sent if is_ours and sent.isprintable() else otherwise
