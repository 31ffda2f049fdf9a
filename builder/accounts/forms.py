"""The forms for signing in, signing up and leaving."""

from typing import Any

from django import forms
from django.contrib.auth.forms import AuthenticationForm, UserCreationForm
from django.contrib.auth.models import User
from django.http import HttpRequest

from rosters.owners import accounts


class SignInForm(AuthenticationForm):
    error_messages = {**AuthenticationForm.error_messages, "invalid_login": "Enter a correct username and password."}

    def clean_username(self) -> str:
        """Phones capitalise the first letter. Of two accounts that differ only in case, the one typed is meant."""
        typed: str = self.cleaned_data["username"]
        names = list(accounts.named(typed).values_list("username", flat=True))
        return typed if typed in names or not names else names[0]


class SignUpForm(UserCreationForm):  # type: ignore[type-arg]
    def __init__(self, request: HttpRequest, **options: Any) -> None:
        super().__init__(**options)
        self.fields["username"].help_text = "Use one word. Capital letters make no difference."
        self.fields["password2"].help_text = ""

    def clean_username(self) -> str:
        typed: str = self.cleaned_data["username"]
        if accounts.named(typed).exists():
            raise self.instance.unique_error_message(User, ["username"])
        return typed

    def get_user(self) -> User:
        user: User = self.save()
        return user


class ConfirmForm(forms.Form):
    password = forms.CharField(
        label="Your password", strip=False, widget=forms.PasswordInput({"autocomplete": "current-password"})
    )

    def __init__(self, user: User, data: Any) -> None:
        super().__init__(data, label_suffix="")
        self.user = user

    def clean_password(self) -> None:
        if not self.user.check_password(self.cleaned_data["password"]):
            raise forms.ValidationError("That is not your password.")
