"""The first minute: starters, the help, meanings, and reporting a mistake."""

import html
import re
from urllib.parse import urljoin, urlsplit

import pytest
from django.conf import settings

from builder.help.topics import WALKS
from rosters.models import Feedback, StoredRoster
from rosters.rulesets.games import library
from tests.helpers import LEGION, Saved, text_of
from tests.house_rules import Rules

FACTION = "/games/star-breach/factions/legion-of-mankind/"
MISTAKE = "/feedback/mistake/star-breach/legion-of-mankind/private"
TOPICS = [path.stem for path in sorted((settings.ASSETS / "docs").glob("*.md"))]


def links_of(response):
    return [html.unescape(link) for link in re.findall(r'<(?:a|img)\b[^>]*(?:href|src)="([^"]+)"', response.text)]


@pytest.fixture
def starter(stranger):
    return next(link for link in links_of(stranger.get(FACTION)) if link.startswith("/s/"))


def test_a_starters_cards_are_three_links_from_home_and_store_nothing(stranger):
    page = stranger.get("/")
    for wanted in ("^/games/star-breach/$", "/factions/", "^/s/.*/cards/$"):
        page = stranger.get(next(link for link in links_of(page) if re.search(wanted, link)))
    assert "data:image/png" in page.text
    assert "written by an AI model" in text_of(page)
    assert not StoredRoster.objects.exists()


def test_a_starter_becomes_the_players_own(stranger, starter):
    assert 'data-verdict="legal"' in stranger.post(f"{starter}copy/", follow=True).text


def test_a_starters_chosen_card_is_the_same_on_the_next_request(stranger, starter):
    unit_id = stranger.get(f"{starter}cards/").context["to_choose"][1][0]
    assert stranger.get(f"{starter}cards.pdf?only={unit_id}").content.startswith(b"%PDF")


def test_a_starters_link_is_a_list_like_any_other(stranger, starter):
    assert Saved(stranger, f"Here is mine: http://testserver{starter}").report.roster.limit == 40


@pytest.mark.parametrize("starter_id", ["star-breach", "star-breach_hunters_nothing", "chess_a_b"])
def test_a_starter_that_is_not_there_is_not_found(stranger, starter_id):
    assert stranger.get(f"/s/{starter_id}/").status_code == 404


def test_house_rules_offer_no_starter_that_they_may_forbid(alice):
    page = alice.get(FACTION.replace("star-breach", f"house-{Rules(alice).version.pk}"))
    assert page.context["starters"] == []


def test_the_rulings_have_a_page_of_their_own(stranger):
    ruling = library()["star-breach"].guide.readings["Mechs"]
    assert ruling in text_of(stranger.get("/games/star-breach/rulings/"))
    assert ruling not in text_of(stranger.get("/games/star-breach/"))


@pytest.mark.parametrize("view", ["", "edit/", "sheet/", "cards/", "play/"])
def test_every_page_of_a_warband_says_what_its_stats_and_currency_mean(alice, warband, view):
    words = text_of(alice.get(warband.url + view))
    assert "I: Initiative" in words
    assert "UC: Universal Credits" in words


@pytest.mark.parametrize("topic", TOPICS)
def test_every_link_and_picture_of_the_help_is_there(stranger, topic):
    address = f"/help/{topic}/"
    for link in set(links_of(stranger.get(address))):
        target = urlsplit(urljoin(address, link))
        if not target.netloc:
            found = stranger.get(target.path)
            assert found.status_code == 200, link
            assert not target.fragment or f'id="{target.fragment}"' in found.text, link


@pytest.mark.parametrize("topic", WALKS)
def test_a_walk_has_steps_and_a_picture_and_is_in_the_index(stranger, topic):
    page = stranger.get(f"/help/{topic}/")
    assert "<ol>" in page.text
    assert ".webp" in page.text
    assert f"/help/{topic}/" in links_of(stranger.get("/help/"))


@pytest.mark.parametrize(("view", "topic"), [("edit/", "building"), ("cards/", "sharing"), ("play/", "battles")])
def test_a_page_links_to_the_help_that_explains_it(alice, warband, view, topic):
    assert f"/help/{topic}/" in links_of(alice.get(warband.url + view))


def test_the_home_page_leads_to_each_part(stranger):
    links = links_of(stranger.get("/"))
    assert {"/rulesets/", "/events/", "/clubs/", "/matchup/", "/help/battles/"} <= set(links)
    assert 'id="let-muster-propose-a-list"' in stranger.get("/help/building/").text


def test_an_entry_offers_to_report_a_mistake_in_the_reference_and_the_editor(alice, warband):
    assert MISTAKE in links_of(alice.get(FACTION))
    assert MISTAKE in links_of(alice.get(warband.edit_url))


def test_a_mistake_is_kept_once_with_its_entry_and_the_datas_version(stranger, errata):
    for _ in range(2):
        stranger.post(MISTAKE, {"words": "It costs 7."})
    errata("name: Private", "name: Private  ")
    stranger.post(MISTAKE, {"words": "It costs 7."})
    first, second = Feedback.objects.order_by("pk")
    assert (first.subject, first.words) == ("Private (star-breach: legion-of-mankind/private)", "It costs 7.")
    assert first.data_version != second.data_version


@pytest.mark.parametrize(("words", "why"), [(" ", "Say what is wrong"), ("x" * 2001, "the limit is 2,000")])
def test_a_report_that_is_refused_keeps_its_words(stranger, words, why):
    page = stranger.post(MISTAKE, {"words": words})
    assert why in text_of(page)
    assert words in page.text
    assert not Feedback.objects.exists()


@pytest.mark.parametrize("game", library())
def test_no_reference_page_has_a_broken_phrase(stranger, game):
    for faction in library()[game].factions:
        assert not re.search(r", ,|: \.|s's\b|\.\.(?!\.)", text_of(stranger.get(f"/games/{game}/factions/{faction}/")))


def test_deployments_are_a_table(stranger):
    page = stranger.get("/games/starship-troopers/scenarios/hold/")
    assert "Probe Battle Line Battle Line Encounter" in text_of(page)
    assert '<table class="lookup' in page.text


@pytest.mark.parametrize("name", ["", "Name: Vane *the* Bold\n"])
def test_the_copy_for_chat_has_the_name_and_the_link_and_is_read_back_whole(alice, name):
    roster = Saved(alice, f"{LEGION}{name}Sergeant: Bolt Rifle")
    chat = alice.get(f"{roster.url}list.md").text
    assert chat.startswith("**Vane" if name else "**Legion of Mankind warband**")
    assert f"http://testserver{roster.url}" in chat.splitlines()[0]
    roster.add("Medic")
    assert Saved(alice, chat).names() == ["Sergeant"]


def test_one_point_is_not_points(alice):
    text = "Game: Starship Troopers\nFaction: Arachnids\nLimit: {}\nBrain Bug"
    cost = 300  # The book's price.
    assert "1 point left" in text_of(alice.get(Saved(alice, text.format(cost + 1)).edit_url))
    assert "2 points left" in text_of(alice.get(Saved(alice, text.format(cost + 2)).edit_url))
