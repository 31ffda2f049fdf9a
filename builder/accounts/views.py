"""Signing in and up, and changing or deleting an account."""

from dataclasses import dataclass
from typing import Any, Literal

from django.contrib import messages
from django.contrib.auth import login, logout, update_session_auth_hash
from django.contrib.auth.decorators import login_required
from django.contrib.auth.forms import SetPasswordForm
from django.contrib.auth.models import User
from django.contrib.auth.views import LoginView, PasswordChangeView
from django.contrib.messages.views import SuccessMessageMixin
from django.forms import BaseForm
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse, reverse_lazy
from django.views.decorators.http import require_http_methods, require_POST

from builder.accounts import proof
from builder.accounts.forms import ConfirmForm, SignInForm, SignUpForm
from builder.common import rates
from builder.common.forms import NextForm
from builder.common.pages import PlainPage, show
from builder.imports.reviewing import Words, review_at_once
from builder.owners.visitors import ensure_owner, visitor
from rosters.imports.kind import Batch, State
from rosters.imports.kinds import holdings
from rosters.imports.review import review
from rosters.owners import deletion, recovery

DELETED = "muster_deleted"  # Tells static/storage.js that nobody will come back for what waits.
BRING = Words(
    heading="Choose what to add to your account",
    about="This browser kept these before you signed in. Add only what is yours. The rest stays in this browser.",
    accept="Add the ticked items",
    decline="Add nothing",
)


@dataclass
class DeletePage(PlainPage):
    TEMPLATE = "accounts/delete.jinja"

    losses: deletion.Losses
    form: ConfirmForm


@dataclass
class AccountPage(PlainPage):
    TEMPLATE = "accounts/form.jinja"

    form: BaseForm
    purpose: Literal["sign-in", "sign-up", "change", "reset"]
    next: str = ""


class SignIn(LoginView):
    authentication_form: Any = SignInForm

    def render_to_response(self, context: dict[str, Any], **options: Any) -> HttpResponse:
        return show(self.request, AccountPage("Sign in", context["form"], "sign-in", context["next"]))

    def post(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        rates.spend(request, "sign-ins")
        return super().post(request, *args, **kwargs)

    def form_valid(self, form: Any) -> HttpResponse:
        user, who = form.get_user(), visitor(self.request)
        login(self.request, user)
        proof.note(self.request)
        who.look_again()
        messages.success(self.request, f"Signed in as {user.username}.")
        then = self.get_success_url()
        return redirect(reverse("bring-along", query={"next": then}) if who.owner and who.left_behind else then)


class SignUp(SignIn):
    authentication_form = SignUpForm

    def render_to_response(self, context: dict[str, Any], **options: Any) -> HttpResponse:
        return show(self.request, AccountPage("Make an account", context["form"], "sign-up", context["next"]))


@require_http_methods(["GET", "HEAD", "POST"])
def bring_along(request: HttpRequest) -> HttpResponse:
    who, then = visitor(request), NextForm(request.GET).address(request, otherwise=reverse("my-rosters"))
    batch = Batch("from this browser", then, holdings.offers_of(who.left_behind) if who.left_behind else [])
    if request.method != "POST" and all(row.comparison.state is State.SAME for row in review(who.owner, batch)):
        return redirect(then)
    return review_at_once(request, batch, BRING)


@require_POST
def sign_out(request: HttpRequest) -> HttpResponse:
    who = visitor(request)
    if who.browser:
        recovery.act_as(who.browser, None)
    logout(request)
    who.look_again()
    return redirect("my-rosters")


class ChangePassword(SuccessMessageMixin, PasswordChangeView):  # type: ignore[type-arg]
    success_url = reverse_lazy("my-rosters")
    success_message = "Your password is changed. Your other devices must sign in again."

    def render_to_response(self, context: dict[str, Any], **options: Any) -> HttpResponse:
        return show(self.request, AccountPage("Change password", context["form"], "change"))


@login_required
@require_http_methods(["GET", "HEAD", "POST"])
def new_password(request: HttpRequest) -> HttpResponse:
    """For a player who has just given their recovery code."""
    if not proof.is_recent(request, by_code=True):
        return redirect("change-password")
    assert isinstance(request.user, User)
    form = SetPasswordForm(request.user, request.POST if request.method == "POST" else None)
    if form.is_valid():
        update_session_auth_hash(request, form.save())
        messages.success(request, ChangePassword.success_message)
        return redirect("my-rosters")
    return show(request, AccountPage("Choose a new password", form, "reset"), 400 if form.errors else 200)


@login_required
@require_http_methods(["GET", "HEAD", "POST"])
def delete_account(request: HttpRequest) -> HttpResponse:
    owner, who = ensure_owner(request), visitor(request)
    assert owner.user
    form = ConfirmForm(owner.user, request.POST if request.method == "POST" else None)
    if request.method == "POST":
        rates.spend(request, "sign-ins")
        if form.is_valid():
            deletion.delete_owner(owner)
            logout(request)
            who.look_again()
            messages.success(request, "Your account is deleted, with all its data.")
            response = redirect("home")
            response.set_cookie(DELETED, "yes", 60, samesite="Lax")
            return response
    return show(request, DeletePage("Delete my account", deletion.losses(owner), form), 400 if form.errors else 200)
