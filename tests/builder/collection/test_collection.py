"""The models that a player owns."""

import io
from collections import Counter

import pytest

from builder.cli import main
from rosters.engine.miniatures import in_use
from rosters.formats.owned_list import read_owned
from rosters.models import OwnedModel
from rosters.rulesets.games import library
from tests.forms import accept
from tests.helpers import LEGION, Saved, check, sign_up, text_of

OWNED = "/collection/star-breach/legion-of-mankind/"
INFANTRY = "Game: Starship Troopers\nFaction: Mobile Infantry\n"


def owned():
    return {row.name: (row.owned, row.painted) for row in OwnedModel.objects.all()}


def test_going_over_is_a_private_note_and_a_shopping_list(alice, stranger):
    roster = Saved(alice, LEGION + "Sergeant: Bolt Rifle\n4x Private: Bolt Rifle")
    assert "You do not own" not in text_of(alice.get(roster.edit_url))
    alice.post(OWNED, {"owned-sergeant": 1, "owned-private": 2, "painted-private": 1})
    assert "You do not own these models: 2x Private" in text_of(alice.get(roster.edit_url))
    assert roster.report.verdict == "legal"
    assert "Own 2, using 4" in text_of(roster.picker("roster", "units"))
    assert "Buy 2 Private own 2, using 4" in text_of(alice.get(f"{roster.edit_url}shopping/"))
    assert "Still to paint Sergeant 3x Private" in text_of(alice.get(f"{roster.edit_url}shopping/"))
    assert (
        "short" not in text_of(stranger.get(roster.url)) + stranger.get(f"/api/v1/rosters/{roster.id}").content.decode()
    )


def test_a_roster_only_adds_and_a_list_sets(alice, warband):
    accept(
        alice.post(f"{OWNED}list/", {"list": "12 privates (8 painted)\nMedic x2, all painted\n3x Scout - unpainted"})
    )
    alice.post(f"{OWNED}roster/", {"roster": warband.id})
    accept(alice.post(f"{OWNED}list/", {"list": "0x Scout\n1 Medic"}))
    assert owned() == {"Private": (12, 8), "Medic": (1, 1), "Sergeant": (1, 0), "Corporal": (1, 0)}
    refused = alice.post(f"{OWNED}list/", {"list": "2x Medic\n3x Prvate"})
    assert (
        "Did you mean Private?" in text_of(refused) and b"3x Prvate" in refused.content and owned()["Medic"] == (1, 1)
    )


def test_a_suit_stands_in_for_its_wearer():
    text = (
        INFANTRY
        + "Power Suit Platoon\n  Lieutenant: M8 Ape\n  Power Suit Squad: Sprite\n    Sergeant\n    4x Cap Trooper"
    )
    assert in_use(check(text)) == Counter(m8ape=1, sergeant=1, captrooper=4, sprite=5)
    game = library()["starship-troopers"]
    counts = read_owned(library(), game, game.factions["mobile-infantry"], text + "\n3x M8 Ape")
    assert {count.name: count.owned for count in counts} == {"M8 Ape": 4, "Sergeant": 1, "Cap Trooper": 4, "Sprite": 5}


def test_finish_my_list_obeys_it(alice, warband):
    accept(alice.post(f"{OWNED}list/", {"list": "Sergeant\n3x Private\nMedic"}))
    page = alice.get(f"{warband.edit_url}finish/")
    assert page.context["proposals"]
    for proposal, *_ in page.context["proposals"]:
        assert in_use(proposal) == Counter(sergeant=1, corporal=1, private=3, medic=1)
    assert alice.get(f"{warband.edit_url}finish/?models=any").context["proposals"][0][0].total == 120


@pytest.mark.parametrize(("own", "status"), [("Sergeant\n2x Private: Bolt Rifle", 0), ("2x Private", 1), ("Prvate", 2)])
def test_the_command_obeys_it(tmp_path, capsys, own, status):
    (tmp_path / "list.txt").write_text(LEGION + "Private: Bolt Rifle")
    (tmp_path / "own.txt").write_text(LEGION + own)
    assert main(["finish", str(tmp_path / "list.txt"), "--own", str(tmp_path / "own.txt")]) == status
    printed = capsys.readouterr()
    if status == 0:
        assert in_use(check(printed.out)) == Counter(sergeant=1, private=2)
    else:
        assert ("You own no more of Sergeant" if status == 1 else "Did you mean Private?") in printed.err


def test_it_goes_along_into_a_download_and_an_account(alice):
    accept(alice.post(f"{OWNED}list/", {"list": "12x Private (8 painted)"}))
    archive = alice.get("/rosters/all.zip").content
    OwnedModel.objects.all().delete()
    accept(alice.post("/rosters/import/", {"file": io.BytesIO(archive)}))
    accept(sign_up(alice))
    assert OwnedModel.objects.filter(owner__user__username="alice", owned=12, painted=8).count() == 1


@pytest.mark.parametrize("line", ["2x Marauder suits", "4 Marauders"])
def test_every_line_that_names_no_model_is_refused_with_a_hint(alice, line):
    url = "/collection/starship-troopers/mobile-infantry/list/"
    said = text_of(alice.post(url, {"list": f"16 Cap Troopers\n{line}\n3 Zzyzx"}))
    assert "Did you mean M8 Ape or M9 Chickenhawk" in said and "no model “Zzyzx”" in said and "Nothing was set" in said
