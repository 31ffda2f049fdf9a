"""The form that reaches the operator."""

from collections.abc import Callable
from dataclasses import dataclass

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.views.decorators.http import require_http_methods

from builder.common import rates
from builder.common.games import game_or_404
from builder.common.pages import PlainPage, show
from rosters.engine.roster import RosterError
from rosters.feedback import store


@dataclass
class FeedbackPage(PlainPage):
    TEMPLATE = "feedback/form.jinja"

    question: str
    sent_along: str
    back: str
    words: str = ""
    error: str = ""


def ask(request: HttpRequest, page: FeedbackPage, send: Callable[[str], None]) -> HttpResponse:
    if request.method == "POST":
        page.words = request.POST.get("words", "")
        rates.spend(request, "reports")
        try:
            send(page.words)
        except RosterError as refusal:
            page.error = str(refusal)
        else:
            messages.success(request, "Thank you. The people who run this site have your report.")
            return redirect(page.back)
    return show(request, page, 400 if page.error else 200)


@require_http_methods(["GET", "HEAD", "POST"])
def mistake(request: HttpRequest, game: str, entry_id: str) -> HttpResponse:
    catalogue = game_or_404(game)
    entry = catalogue.entries.get(entry_id)
    if entry is None or catalogue.ruleset:
        raise Http404
    page = FeedbackPage(
        title=f"Report a mistake in {entry.name}",
        question="What is wrong, and what does the book say? Give its page if you can.",
        sent_along="Muster also sends the name of this entry and the version of its data. It sends nothing about you.",
        back=reverse("rule", args=[game, entry_id]),
    )
    return ask(request, page, lambda words: store.add_mistake(catalogue, entry, page.back, words))


@require_http_methods(["GET", "HEAD", "POST"])
def abuse(request: HttpRequest) -> HttpResponse:
    reported = request.GET.get("page", "")
    if not store.is_reportable(reported):
        raise Http404
    page = FeedbackPage(
        title="Report a page",
        question="What is on the page that should not be there? Say which photo or words you mean.",
        sent_along="The people who run this site get this with the page’s address. Muster sends nothing about you.",
        back=reported,
    )
    return ask(request, page, lambda words: store.add_abuse(reported, words))
