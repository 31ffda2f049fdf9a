"""Lists in the shapes that people and other builders write."""

import tomllib
from pathlib import Path

import pytest

from rosters.formats.reading import read
from rosters.formats.text_reader import read_text
from rosters.formats.text_writer import write_text
from rosters.rulesets.games import library
from tests.helpers import LEGION, check, make_up, said

FILES = sorted(Path(__file__).parent.glob("pasted*.toml"))
SAMPLES = [case for path in FILES for case in tomllib.loads(path.read_text(encoding="utf-8"))["case"]]


@pytest.mark.parametrize("case", SAMPLES, ids=lambda case: case["title"])
def test_a_sample(case):
    report = check(case["list"])
    verdicts = ("illegal", "unverified") if case["verdict"] == "not legal" else (case["verdict"],)
    assert report.verdict in verdicts
    assert (report.total, report.roster.limit) == (case["total"], case["limit"])
    assert case.get("notice", "") in said(report.notices)


BUGS = "Game: Starship Troopers\nFaction: Bugs\n"
MARY = "Game: Dark Age 2017\nFaction: Forsaken\nOptions: Mary\n"
INFANTRY = "Game: Starship Troopers\nFaction: MI\n"
SERGEANT = LEGION + "Sergeant: Bolt Rifle\n"


@pytest.mark.parametrize(
    ("sent", "meant"),
    [
        (
            LEGION + "Sgt 'Ilse' w/ plasma shotgun & power saber + jetpack",
            'Sergeant "Ilse": Plasma Shotgun, Power Saber, Jetpack',
        ),
        (LEGION + "Cpl. Hicks - Heavy Bolt Repeater (16)", 'Corporal "Hicks": Heavy Bolt Repeater'),
        (LEGION + 'Sergeant "Vane" Bolt Rifle', 'Sergeant "Vane": Bolt Rifle'),
        (LEGION + "Ilse Vane (Sergeant): Flamethrower", 'Sergeant "Ilse Vane": Flamethrower'),
        (
            LEGION + "Alpha: Sergeant\n  Weapons: Bolt Rifle, Power Saber\n  Relics: Jetpak",
            "Sergeant: Bolt Rifle, Power Saber, Jetpak",
        ),
        (LEGION + "Private 1\nPrivate 2\nPrivate 3", "3x Private"),
        (LEGION + "1 Sergeant\n2 Medic\n3 Scout", "Sergeant\nMedic\nScout"),
        (LEGION + "8 Privates\n2 Scouts", "8x Private\n2x Scout"),
        (
            LEGION + "3x Private: 2x Bolt Rifle, 1x Subcompact Bolt Gun",
            "2x Private: Bolt Rifle\nPrivate: Subcompact Bolt Gun",
        ),
        (LEGION + "2x Sergeant: 2x Frag Grenade", "Sergeant: Frag Grenade, Frag Grenade\n" * 2),
        (LEGION + "Sergeant: ~~Jetpack~~ Flamethrower\n[s]Scout[/s]\n❌ Medic\n# Chaplain", "Sergeant: Flamethrower"),
        (LEGION + "Scout\n😀\n9:14 PM\nlmk what you think\nGood luck\n30x Privte\nBob", "Scout\n30x Privte"),
        ("Faction: Machine Cult\nCyborg Soldier, Plasma Grenade", "Cyborg Soldier: Plasma Grenade"),
        (LEGION + "Scout, Medic, Privte\nLanse Corporal", "Scout\nMedic\nPrivte\nLanse Corporal"),
        ("[25/12/2026, 09:14] Bob: Legion list\n[25/12/2026, 09:15] Bob: Medic lol", "Medic"),
        (
            "Legion of Mankind: Sergeant (flamethrower), three Privates and a Medic",
            "Sergeant: Flamethrower\n3x Private\nMedic",
        ),
        (
            "I'm bringing a Sergeant with a Flamethrower and 2 Corporals for the Legion",
            "Sergeant: Flamethrower\n2x Corporal",
        ),
        (
            LEGION + 'Sergeant,1,"Flamethrower, Jetpack",5\nPrivate,3,Bolt Rifle,24',
            "Sergeant: Flamethrower, Jetpack\n3x Private: Bolt Rifle",
        ),
        (
            "Legion club night;;\n;;\nCost;Unit;Qty;Notes;Weapon 1;Weapon 2\n5;Sergeant;1;hi;Flamethrower;Jetpack\n"
            ";;;;;\n24,00;Private;3;;Bolt Rifle;\n0;Medic;0;;;\n29;Total;;;;",
            "Sergeant: Flamethrower, Jetpack\n3x Private: Bolt Rifle",
        ),
        (LEGION + 'Unit,Gear,Qty\nSergeant,"Flamethrower\nJetpack",1', "Sergeant: Flamethrower, Jetpack"),
        (LEGION + "| Model | Name | Points |\n|---|---|---|\n| Medic | Bo | 10 |", 'Medic "Bo"'),
        (
            MARY + "St. Mary\nFlense (3)\nBane x2 - 100\nCard: St. Mary | HP 3",
            "Card: Saint Mary | HP 3\nSaint Mary\n3x Flense\n2x Bane",
        ),
        (MARY + "Flense: 3\nJudah: 1", "3x Flense\nJudah"),
        (MARY + "150 Saint Mary\n150 Flenses", "Saint Mary\n3x Flense"),
        ("Forsaken - Saint Mary - 500pts (Dark Age 2017)\n3 Flense 150", "3x Flense"),
        (
            BUGS + "10 Warrior Bugs\nUnit of 8 Warrior Bugs",
            "Warrior Bug Unit\n 10x Warrior Bug\nWarrior Bug Unit\n 8x Warrior Bug",
        ),
        *(
            (BUGS + size, "Warrior Bug Unit\n 10x Warrior Bug")
            for size in ("Warrior Bug Unit (10 bugs)", "Warrior Bug Unit (+5 warriors)", "Warrior Bug Unit (10x15)")
            + ("10 Warriors", "Unit\tModels\tPoints\nWarrior Bug Unit\t10\t150", "Warrior Bug Unit\n  +5 Warrior Bugs")
        ),
        *(
            (BUGS + squads, "3x Warrior Bug Unit\n 4x Warrior Bug")
            for squads in ("3x Warrior Bug Unit (4)", "3 units of 4 Warrior Bugs", "3x4 Warrior Bugs")
            + ("12 Warrior Bugs (3 units of 4)", "Warrior Bugs (4) x3", "Qty,Unit,Size\n3,Warrior Bug Unit,4")
        ),
        *(
            (MARY + three, "3x Flense")
            for three in ("Flense (3x50)", "Flense 50x3", "Flense (3 x 50 = 150)", "Flense (3 figs)", "Flense 1-3")
            + ("3 Flense\n[quote=Bob]2x Bane[/quote]", "3 Flense\n> Bob wrote:\n> 2x Bane", "3 Flense or Judah")
            + ("3 Flense\nJudah (not taking)", "3 Flense\nMaybe:\nJudah\nBane", "3 Flense\n150 pts total")
            + ("3 Flense\nThe Flense keeps Judah alive.\nFlense is MVP",)
        ),
        ("Forsaken 2017\nOptions: Mary\n3 Flense", "3x Flense"),
        (LEGION + "Private: Bolt Rifle x3", "3x Private: Bolt Rifle"),
        *(
            (INFANTRY + squads, "Power Suit Platoon\n 2x Power Suit Squad\n  Sergeant\n  7x Cap Trooper")
            for squads in (
                "Squad 1: Sergeant, 7 Cap Troopers\nSquad 2: Sergeant, 7 troopers",
                "2x Power Suit Squad (8)",
            )
            + ("Power Suit Squad (Sergeant + 7)\n" * 2, "1st Squad\nSergeant\n7 Cap Troopers\n" * 2)
        ),
        *(
            (
                INFANTRY + f"Sergeant\n{one}",
                "Power Suit Platoon\n Power Suit Squad\n  Sergeant\n  Cap Trooper: Hel Flamer\n  3x Cap Trooper",
            )
            for one in ("4x Cap Trooper\n1x Hel Flamer", "4x Cap Trooper: 1x Hel Flamer")
            + ("Cap Trooper w/ Hel Flamer [40pts]: Hel Flamer\n3x Cap Trooper",)
        ),
        (
            INFANTRY + "Marauder Platoon\nNCO\nMarauder Squad\nSergeant\n2 Troopers",
            "Marauder Platoon\n Marauder NCO\n Marauder Squad\n  Marauder Sergeant\n  2x Marauder Trooper",
        ),
        (BUGS + "Hopper Bug Unit (4 models) 200", "Hopper Bug Unit\n 4x Hopper Bug"),
        (BUGS + "Warrior Bug Unit [10]\n  10x Warrior Bug", "Warrior Bug Unit\n 10x Warrior Bug"),
        (BUGS + "Warrior Bug Unit x5 - 375 pts", "5x Warrior Bug Unit"),
        (
            INFANTRY
            + "NCO\nSquad 1:\nSergeant\n5 Cap Troopers, one with Javelin Missile Launcher\nPower Suit Squad x6",
            "Power Suit Platoon\n NCO\n Power Suit Squad\n  Sergeant\n  Cap Trooper: Javelin Missile Launcher\n"
            "  4x Cap Trooper\n Power Suit Squad\n  Sergeant\n  5x Cap Trooper",
        ),
    ],
)
def test_a_shape_reads_as_its_plain_form_does(sent, meant):
    report = check(sent)
    header = f"Game: {report.catalogue.name}\nFaction: {report.faction.name}\n" + "Options: Mary\n" * ("Mary" in sent)
    assert make_up(report.roster) == make_up(read_text(library(), header + meant).roster)


@pytest.mark.parametrize(
    ("sent", "limit"),
    [
        ("Club night, 60 UC\n" + SERGEANT, 60),
        ("# Legion of Mankind 60\n" + SERGEANT, 60),
        ("Legion of Mankind 60 UC: Sergeant, Medic", 60),
        ("Patrol (57/60)\n" + SERGEANT, 60),
        ("Faction: Legion (60 UC)\nSergeant", 60),
        (SERGEANT + "It's for a 60 UC game", 60),
        ("Bugs for Saturday, 1.5k, Priority 2\nTanker Bug", 1500),
        (SERGEANT + "Max points = 60", 60),
        (SERGEANT + "Total: 0 (limit 40)", 40),
        ("Points: 128\n" + SERGEANT + "16x Private", 120),
        ("Patrol [130 UC]\n" + SERGEANT + "16x Private", 120),
        (SERGEANT + "Medic\n10 UC", 120),
    ],
)
def test_the_limit_is_found_and_what_was_spent_is_not_taken_for_it(sent, limit):
    assert check(sent).roster.limit == limit


@pytest.mark.parametrize(
    "line",
    ["~~Scout~~", "# Scout", "// Scout", "should I add a Scout?", "Notes: maybe a Scout", "Total: 9", "Private [3]"]
    + [
        "Limit: 60\nTotal: 0/90",
        "10 Medic",
        "Scout?",
        "-1 Scout",
        "Scout (3 things)",
        "Qty,Unit\n#REF!,Scout",
        "Medic (proxy)",
    ],
)
def test_what_could_be_read_two_ways_gives_a_notice_that_quotes_the_line(line):
    assert f"“{line.splitlines()[-1]}”" in said(check(SERGEANT + line).notices)


def test_an_export_is_read_to_the_letter_however_illegal():
    for text in (LEGION + "3x Private: 3x Bolt Rifle\nGood luck Charlie\nSoldiers", BUGS + "10x Warrior Bug"):
        report = read_text(library(), text)
        for markdown in (False, True):
            assert make_up(check(write_text(report, markdown)).roster) == make_up(report.roster)


DUCATS = """
name: Condottieri
currency: ducats
size: 100
lists: {units: {name: Units, kind: model}}
roster: {holds: units}
limits: {points-limit: {measure: total, max: limit, message: Too dear.}}
factions: {venice: {name: Venice, entries: {units: {archer: {name: Archer, cost: 10}}}}}
"""


@pytest.mark.parametrize("line", ["3x Archer - 30 ducats", "3 Archers (10 Ducats each)", "Archer x3 [30 ducat]"])
@pytest.mark.parametrize("limit", ["Limit: 40 ducats", "A 40 ducat company", "Total: 30/40 ducats"])
def test_a_games_own_currency_is_read(line, limit):
    report = read(library(), f"{limit}\n{line}", library().load(DUCATS)).report
    assert (report.total, report.roster.limit, report.verdict) == (30, 40, "legal")


def test_a_base_price_above_priced_gear_gives_no_notice():
    assert not read(
        library(), LEGION + "Corporal (14)\n- Heavy Bolt Repeater (2)\nSergeant [0]\n- Flamethrower [3]"
    ).notices


def test_the_choice_of_an_edition_is_told():
    assert "judged as Dark Age, not Dark Age 2017" in said(check("Forsaken\nSaint Mary 130\nFlense 60").notices)


def test_an_edition_that_nothing_shows_is_a_doubt():
    assert "no line says which edition" in said(check("Forsaken, 500 points\nSaint Mary\nFlense").notices)


@pytest.mark.parametrize(
    "remark", ["and 3 of the big ones", "Scout or Medic", "Meddic to follow", "Bob says a Jetpack", "40"]
)
def test_a_line_that_is_not_accounted_for_is_quoted_and_never_legal(remark):
    report = check(f"{SERGEANT}2x Private: Bolt Rifle\n{remark}")
    assert report.verdict != "legal"
    assert report.problems or f"“{remark}”" in said(report.notices)


@pytest.mark.parametrize(
    ("title", "name"),
    [
        ("My band 120 UC", "My band"),
        ("++ Iron Wolves - Legion of Mankind [60 UC] ++", "Iron Wolves"),
        ("**The Last Word** (60 UC)", "The Last Word"),
        ("Iron Wolves 60 UC\nName: Ash Patrol\nFaction: Legion of Mankind", "Ash Patrol"),
        ("My 60 UC warband", ""),
        ("++ Warband (Legion of Mankind) [57 UC] ++", ""),
        ("Hi Bob, 60 UC", ""),
        ("thoughts on this 60 UC list?", ""),
        ("bob@example.org 60 UC", ""),
    ],
)
def test_a_title_names_the_list_and_talk_does_not(title, name):
    assert check(f"{title}\nSergeant\nChaplain\nMedic").roster.name == name


def test_a_figure_in_talk_of_another_game_is_no_sure_limit():
    report = check("I lost by 30 points last week, try this\nSergeant: Bolt Rifle\n3x Private: Bolt Rifle")
    assert report.verdict == "unverified" and "may be about something else" in report.roster.doubts[0]
