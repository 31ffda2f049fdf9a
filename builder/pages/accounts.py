"""Optional accounts. They need no mail: signing in only gathers a player's rosters in one place."""

from django.contrib import messages
from django.contrib.auth import login, logout
from django.contrib.auth.decorators import login_required
from django.contrib.auth.forms import AuthenticationForm, UserCreationForm
from django.contrib.auth.models import User
from django.contrib.auth.views import PasswordChangeView
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse_lazy
from django.views.decorators.http import require_http_methods

from rosters import access, rates
from rosters.models import FrozenCopy


class SignIn(AuthenticationForm):
    def clean_username(self) -> str:
        """Phones capitalise the first letter. Signing up refuses names that differ only in case."""
        typed: str = self.cleaned_data["username"]
        return User.objects.filter(username__iexact=typed).values_list("username", flat=True).first() or typed


def admit(request: HttpRequest, user: User) -> HttpResponse:
    login(request, user)
    access.take_along(request, user)
    messages.success(request, f"Signed in as {user.username}. This browser’s rosters are in your account.")
    return redirect("my-rosters")


@require_http_methods(["GET", "HEAD", "POST"])
def sign_in(request: HttpRequest) -> HttpResponse:
    form = SignIn(request, request.POST if request.method == "POST" else None)
    if form.is_bound:
        rates.spend(request, "sign-ins")
        if form.is_valid():
            return admit(request, form.get_user())
    return render(request, "account/form.html", {"form": form, "title": "Sign in", "signing_in": True})


@require_http_methods(["GET", "HEAD", "POST"])
def sign_up(request: HttpRequest) -> HttpResponse:
    form: UserCreationForm[User] = UserCreationForm(request.POST if request.method == "POST" else None)
    form.fields["username"].help_text = "One word, in any case."
    form.fields["password2"].help_text = ""
    if form.is_bound:
        rates.spend(request, "sign-ins")
        if form.is_valid():
            return admit(request, form.save())
    return render(request, "account/form.html", {"form": form, "title": "Make an account", "signing_up": True})


change_password = PasswordChangeView.as_view(
    template_name="account/form.html", success_url=reverse_lazy("my-rosters"), title="Change password"
)


@login_required
@require_http_methods(["GET", "HEAD", "POST"])
def delete_account(request: HttpRequest) -> HttpResponse:
    user = request.user
    assert isinstance(user, User)
    if request.method != "POST":
        return render(request, "account/delete.html")
    rates.spend(request, "sign-ins")
    if not user.check_password(request.POST.get("password", "")):
        return render(request, "account/delete.html", {"error": "That is not your password."}, status=400)
    with transaction.atomic():
        FrozenCopy.objects.filter(evententry__event__owner__user=user).delete()
        user.delete()
    logout(request)
    messages.success(request, "Your account, rosters, cards, frozen copies and events are deleted.")
    return redirect("home")
