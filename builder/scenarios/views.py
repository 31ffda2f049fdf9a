"""A game's scenarios, its decks of secret objectives and its templates."""

from dataclasses import dataclass

from django.http import Http404, HttpRequest, HttpResponse
from django.views.decorators.http import require_safe

from builder.common import rates
from builder.common.downloads import pdf_response
from builder.common.games import game_or_404
from builder.common.pages import GamePage, show
from builder.printing.settings import options_of
from factions.scenarios import Section, about, card_sections, sections
from factions.schema import DeckSpec, ScenarioSpec, SecretCardSpec
from rosters.sheets import scenario_cards
from rosters.sheets.templates import templates_pdf


@dataclass
class ScenariosPage(GamePage):
    TEMPLATE = "scenarios/index.jinja"

    scenarios: list[tuple[str, ScenarioSpec, str]]
    decks: list[tuple[str, DeckSpec, list[tuple[SecretCardSpec, list[Section]]]]]


@dataclass
class ScenarioPage(GamePage):
    TEMPLATE = "scenarios/scenario.jinja"

    id: str
    scenario: ScenarioSpec
    about: str
    sections: list[Section]
    page: str  # Of the book.


@require_safe
def index(request: HttpRequest, game: str) -> HttpResponse:
    catalogue = game_or_404(game)
    page = ScenariosPage(
        catalogue=catalogue,
        scenarios=[(name, one, about(catalogue, one)) for name, one in catalogue.scenarios.items()],
        decks=[(name, d, [(c, card_sections(c)) for c in d.cards.values()]) for name, d in catalogue.decks.items()],
    )
    return show(request, page)


@require_safe
def scenario(request: HttpRequest, game: str, scenario_id: str) -> HttpResponse:
    catalogue = game_or_404(game)
    if (spec := catalogue.scenarios.get(scenario_id)) is None:
        raise Http404
    told = about(catalogue, spec), sections(catalogue, spec), catalogue.cite(spec.page)
    return show(request, ScenarioPage(catalogue, scenario_id, spec, *told))


@require_safe
def cards(request: HttpRequest, game: str) -> HttpResponse:
    """Every scenario's; or with `only`, one's; or with `deck`, those of a deck."""
    catalogue, only = game_or_404(game), request.GET.get("only")
    if deck := catalogue.decks.get(request.GET.get("deck", "")):
        title, size, found = deck.name, "poker", scenario_cards.secret_cards(deck)
    else:
        chosen = [one for name, one in catalogue.scenarios.items() if only in (None, name)]
        title, size, found = "Scenarios", "tarot", [scenario_cards.scenario_card(catalogue, one) for one in chosen]
    if not found:
        raise Http404
    rates.spend(request, "PDFs")
    pdf = scenario_cards.printed(catalogue, title, found, size, options_of(request))
    return pdf_response(pdf, f"{catalogue.name} {title}", ".pdf")


@require_safe
def templates(request: HttpRequest, game: str) -> HttpResponse:
    catalogue = game_or_404(game)
    rates.spend(request, "PDFs")
    return pdf_response(templates_pdf(catalogue, options_of(request).paper), f"{catalogue.name} templates", ".pdf")
