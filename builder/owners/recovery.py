"""Making the recovery code, and coming back by it."""

from dataclasses import dataclass

from django import forms
from django.contrib import messages
from django.contrib.auth import login, logout
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.views.decorators.http import require_http_methods

from builder.accounts import proof
from builder.common import rates
from builder.common.downloads import qr_svg
from builder.common.forms import LenientForm, Text
from builder.common.links import absolute
from builder.common.pages import PlainPage, show
from builder.owners.visitors import ensure_owner, visitor
from rosters.engine.roster import RosterError
from rosters.owners import recovery


class CodeForm(LenientForm):
    seen = Text()  # The version of the code that the page knew of.
    password = Text()
    sign_out_others = Text()


class RecoverForm(forms.Form):
    code = forms.CharField(max_length=300)


@dataclass
class CodePage(PlainPage):
    TEMPLATE = "owners/code.jinja"

    seen: str
    has_account: bool
    needs_password: bool
    error: str


@dataclass
class NewCodePage(PlainPage):
    TEMPLATE = "owners/new_code.jinja"

    code: str
    address: str
    qr: str


@dataclass
class RecoverPage(PlainPage):
    TEMPLATE = "owners/recover.jinja"

    code: str
    error: str = ""


def make_code(request: HttpRequest) -> HttpResponse:
    """Whoever has the code can set a new password, so making one takes the password."""
    sent, owner = CodeForm(request.POST).cleaned_data, ensure_owner(request)
    rates.spend(request, "sign-ins")
    if owner.user and not (proof.is_recent(request) or owner.user.check_password(sent["password"])):
        raise RosterError("That is not your password.")
    code = recovery.new_code(owner, sent["seen"])
    if sent["sign_out_others"] and not owner.user:
        recovery.shut_out_other_browsers(owner, visitor(request).ensure_browser())
    address = absolute(request, reverse("recover"))
    return show(request, NewCodePage("Your recovery code", code, address, qr_svg(f"{address}?key={code}")))


@require_http_methods(["GET", "HEAD", "POST"])
def code(request: HttpRequest) -> HttpResponse:
    error = ""
    if request.method == "POST":
        try:
            return make_code(request)
        except RosterError as refusal:
            error = str(refusal)
    owner, has_account = visitor(request).owner, request.user.is_authenticated
    seen, needs_password = (
        recovery.version_of_code(owner) if owner else "",
        has_account and not proof.is_recent(request),
    )
    return show(request, CodePage("Recovery code", seen, has_account, needs_password, error), 400 if error else 200)


@require_http_methods(["GET", "HEAD", "POST"])
def recover(request: HttpRequest) -> HttpResponse:
    title, form = "Get your things back", RecoverForm(request.POST)
    if request.method != "POST":
        return show(request, RecoverPage(title, request.GET.get("key", "")[:300]))
    owner = rates.owner_with_code(request, form.cleaned_data["code"]) if form.is_valid() else None
    if owner is None or (owner.user and not owner.user.is_active):
        error = "No one has that code on this site. It may have been replaced, or mistyped: a code has no l, o, 0 or 1."
        return show(request, RecoverPage(title, request.POST.get("code", "")[:300], error), 400)
    logout(request)
    if owner.user:
        login(request, owner.user)
        proof.note(request, by_code=True)
        messages.success(request, f"Signed in as {owner.user.username}, with all that you keep.")
        then = reverse("new-password")
    else:
        recovery.act_as(visitor(request).ensure_browser(), owner)
        messages.success(request, "All that you keep is on this device now.")
        then = reverse("my-rosters")
    visitor(request).look_again()
    return redirect(reverse("bring-along", query={"next": then}))
