"""Signing in and up, and changing or deleting an account."""

from typing import Any

from django.contrib import messages
from django.contrib.auth import login, logout
from django.contrib.auth.decorators import login_required
from django.contrib.auth.models import User
from django.contrib.auth.views import LoginView, PasswordChangeView
from django.contrib.messages.views import SuccessMessageMixin
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse_lazy
from django.views.decorators.http import require_http_methods

from builder.accounts.forms import ConfirmForm, SignInForm, SignUpForm
from rosters import access, accounts, rates


class SignIn(LoginView):
    template_name = "accounts/form.html"
    authentication_form: Any = SignInForm
    extra_context = {"title": "Sign in", "signing_in": True}

    def post(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        rates.spend(request, "sign-ins")
        return super().post(request, *args, **kwargs)

    def form_valid(self, form: Any) -> HttpResponse:
        user = form.get_user()
        login(self.request, user)
        access.take_along(self.request, user)
        messages.success(self.request, f"Signed in as {user.username}. This browser’s rosters are in your account.")
        return redirect(self.get_success_url())


class SignUp(SignIn):
    authentication_form = SignUpForm
    extra_context = {"title": "Make an account", "signing_up": True}


class ChangePassword(SuccessMessageMixin, PasswordChangeView):  # type: ignore[type-arg]
    template_name = "accounts/form.html"
    title = "Change password"
    success_url = reverse_lazy("my-rosters")
    success_message = "Your password is changed. Your other devices must sign in again."


@login_required
@require_http_methods(["GET", "HEAD", "POST"])
def delete_account(request: HttpRequest) -> HttpResponse:
    user = request.user
    assert isinstance(user, User)
    form = ConfirmForm(user, request.POST if request.method == "POST" else None)
    if request.method == "POST":
        rates.spend(request, "sign-ins")
        if form.is_valid():
            accounts.delete_account(user)
            logout(request)
            messages.success(request, "Your account, rosters, cards, frozen copies and events are deleted.")
            return redirect("home")
    context = {"losses": accounts.losses(user), "form": form}
    return render(request, "accounts/delete.html", context, status=400 if form.errors else 200)
