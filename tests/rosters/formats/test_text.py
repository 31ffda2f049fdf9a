from dataclasses import replace

import pytest

from rosters.engine.evaluate import evaluate
from rosters.engine.roster import Attack, Availability, Card, RosterError
from rosters.formats.decoding import decode
from rosters.formats.roster_json import dump
from rosters.formats.text_writer import write_text
from tests.helpers import LEGION, check, make_up, said
from tests.random_rosters import AWKWARD

LIST = (
    LEGION + 'Limit: 120\nName: Zoë’s lot\n\nSergeant "Ilse": Plasma Shotgun, 2x Frag Grenade\n3x Private: Bolt Rifle\n'
)
MARY = "Game: Dark Age\nFaction: Forsaken\nOptions: Saint Mary\n"
HEAD, UNITS = LIST.split("\n\n")


def each_unit(form):
    return HEAD + "\n" + "\n".join(form.format(line, n) for n, line in enumerate(UNITS.splitlines(), 1))


@pytest.mark.parametrize(
    "sent",
    [
        LIST.replace("\n", "\r\n"),
        LIST.replace("\n", "\r"),
        *(LIST.encode(encoding) for encoding in ("utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252")),
        LIST.replace('"Ilse"', "“Ilse”"),
        LIST.replace(": ", ":\u00a0").replace("Bolt Rifle", "Bolt\u00a0Rifle").replace("3x ", "3x\u00a0"),
        LIST.replace(": ", ":\t"),
        LIST.replace("Game: Star Breach", "GAME: star breach").replace("Private: Bolt Rifle", "PRIVATE: bolt-rifle"),
        *map(each_unit, ["- {}", "• {}", "* {}", "{1}. {0}", "{1}) {0}", "**{}**", "   {}"]),
        "".join(f"> {line}\n" for line in LIST.splitlines()),
        LIST.replace("Faction:", "**Faction:**")
        .replace("Limit: 120", "**Limit: 120**")
        .replace("Sergeant", "**Sergeant**"),
        f'Hi Sam, here is my "best" list for 0x Saturday:\n\n```\n{LIST}Total: 26\n```\n# cheers',
        *(
            LIST.replace("3x Private", count)
            for count in [
                "3 x Private",
                "3× Private",
                "3 × Private",
                "x3 Private",
                "Private x3",
                "3 Privates",
                "3xPrivate",
                "[3] Private",
            ]
        ),
        LIST.replace("2x Frag Grenade", "Frag Grenades x2"),
        *(LIST.replace("120", limit) for limit in ["120uc", "120 UC", "120 pts"]),
        LIST.replace("Private", "\x1b[1mPrivate\x1b[0m"),
        "// From Sam\n" + dump(check(LIST).roster).replace('"limit"', '"player": null, "limit"'),
        f"```json\n{dump(check(LIST).roster)}\n```",
        *(LIST + footer for footer in ["Points: 26", "Total 26 UC", "Total = 26", "**Total cost:** 26", "Cheers, Sam"]),
        *(
            LIST.replace("Limit: 120", limit)
            for limit in ["Points: 26/120", "Points: 120", "Limit: 120 UC (2 players)"]
        ),
        "{WIP} my list\n" + LIST,
        f"```{LIST.strip()}```",
        each_unit("{1}.{0}").replace("2.3x", "2. 3x"),
        LIST.replace("3x Private: ", "\u200e3x Private\t"),
        LIST.replace("Shotgun", "Shotgun [2]"),
        LIST.replace(": Plasma", "\n  Plasma"),
        LIST.replace("Game: Star Breach\n", ""),
        LIST.replace(LEGION, ""),
        LIST.replace(": Plasma Shotgun, 2x", "\n  - Plasma Shotgun\n  - 2x"),
    ],
)
def test_a_list_is_read_as_people_send_it(sent):
    report = check(sent)
    assert (report.total, report.verdict, report.roster.name) == (2 + 3 * 8, "legal", "Zoë’s lot")
    assert make_up(report.roster) == make_up(check(LIST).roster)


def test_a_chat_message_with_no_header():
    report = check("Hi all!\nlegion of mankind 90uc\n- Sergeant: Bolt Rifle\n- 2x Private: Bolt Rifle\n\nThanks,\nBob")
    assert (report.total, report.roster.limit, report.verdict) == (16, 90, "legal")
    assert "Hi all! / legion of mankind 90uc / Thanks, / Bob" in said(report.notices)


def test_a_footer_neither_sets_the_limit_nor_hides_what_stands_above_it():
    assert check(LEGION + "Sergeant: Bolt Rifle\n16x Private: Bolt Rifle\nPoints: 128").verdict == "illegal"
    report = check("Asault Mech: Flame Cannon\nSergeant: Bolt Rifle\nGloomwing\nFaction: Legion")
    assert [problem.rule for problem in report.problems] == ["unknown-name"] * 2


def test_a_squads_choice_may_stand_under_it():
    assert (
        check("Game: Starship Troopers\nFaction: MI\nPower Suit Platoon\n  Power Suit Squad\n    WASP Pack").total
        == 270
    )


@pytest.mark.parametrize(
    "abilities",
    ["Animosity (Flense, Shade)", "Never Panic; Animosity (Flense)", "Animosity: Flense", "Animosity [Flense]"],
)
def test_an_ability_is_read_however_its_brackets_are_typed(abilities):
    report = check(f"{MARY}Card: Judah | points 95 pts | availability [4/500] | abilities {abilities}\nJudah\nFlense")
    assert [problem.rule for problem in report.problems] == ["animosity"]


@pytest.mark.parametrize(
    ("card", "meant"),
    [
        ("Judah | abilities Animosty (Flense)", "Animosity"),
        ("Judah | abilities Animosity (Flanse)", "Flense"),
        ("Flanse | points 5", "Flense"),
    ],
)
def test_a_near_miss_on_a_card_is_pointed_out(card, meant):
    assert f"Did you mean {meant}?" in said(check(f"{MARY}Card: {card}\nJudah\nFlense").notices)


def test_a_limit_may_have_a_thousands_separator():
    assert check("Game: Starship Troopers\nFaction: Bugs\nLimit: 2,000 pts").roster.limit == 2000


def test_dark_ages_own_notation():
    report = check("Game: Dark Age\nFaction: Forsaken\nOptions: Saint Mary\n[3] Flense [PV:60] = 180")
    assert (report.total, len(report.root.units)) == (180, 3)
    assert "Line" not in said(report.notices)


def test_a_stated_cost_is_recomputed():
    report = check(LEGION + "Sergeant [9]: Flamethrower\n2x Private [16]: Bolt Rifle")
    assert report.total == 19
    assert [n.message for n in report.notices if n.rule == "stated-cost"] == [
        "Line 3 gives Sergeant as 9. It costs 3 UC."
    ]


def test_nothing_is_dropped_and_nothing_is_guessed():
    report = check(LEGION + "Sergeant: Bolt Rifle, Jetpak\nCorporl: Flamethrower")
    assert report.total == 0
    assert [problem.suggestion.name for problem in report.problems] == ["Jetpack", "Corporal"]
    assert "“Jetpak”" in said(report.problems)
    assert "Corporl: Flamethrower" in write_text(report)


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("", "it is empty"),
        ("Dear diary", "This is not a list"),
        (b"\x89PNG\r\n\x1a\n\x81\x8d", "This is not a list"),
        ("Game: Star Brech\nFaction: Legion", "Line 1: there is no game “Star Brech”. Did you mean Star Breach?"),
        ("Game: Star Breach\nFaction: Legoin of Mankind", "Line 2: there is no faction"),
        (LEGION + "Limit: lots", "Line 3: the limit must be a whole number"),
        (LEGION + "Limit: 0", "Line 3: The limit must be between"),
        (LEGION + "0x Private", "Line 3: a count must be 1 or more"),
        (LEGION + "Card: Private | points 1", "Line 3: Star Breach takes no Card lines"),
        (LEGION + "Sergeant\n" + LEGION, "Line 4: a second Game line"),
        (
            "Game: Dark Age\nFaction: Brood\nCard: Pod | pionts 3",
            "Line 3: a card has no value “pionts”. Did you mean points?",
        ),
        ("Game: Dark Age\nFaction: Brood\nCard: Pod | availability 2/0", "Line 3: availability is C"),
        ("Faction: Brood\nPod", "it could be The Brood (Dark Age) or Brood (Dark Age 2017)"),
        ("Game: Star Breach\nHired Gun", "needs a Faction line: it could be"),
        ('{"format": "muster-roster", "version": 2}', "newer Muster"),
        ('{"format": "muster-roster", "version": 1, "game": "star-breach"}', "at “faction”"),
        ('{"a": ', "looks like JSON"),
    ],
)
def test_bad_input_names_its_cause(text, words):
    with pytest.raises(RosterError) as refusal:
        check(text)
    assert words in str(refusal.value)


def test_a_card_line_gives_every_value():
    line = 'Card: Judah | points 95 | availability 2 | abilities Never Panic, Animosity (Shade) | HP 3 | base 30mm | squadlink (2)(Flense) | version 1.1 | attack "Saw" AG 1, count 2, PW 4x2, Pierce'  # noqa: E501
    assert check(f"Game: Dark Age\nFaction: Forsaken\n{line}").roster.cards == (
        Card(
            "Judah",
            95,
            Availability(2, 500),
            ("Never Panic", "Animosity (Shade)"),
            (("HP", "3"),),
            "30mm",
            "(2)(Flense)",
            "1.1",
            (Attack("Saw", (("AG", "1"), ("count", "2"), ("PW", "4x2")), ("Pierce",)),),
        ),
    )


@pytest.mark.parametrize(
    "name", [AWKWARD, 'back\\slash \\"', "**bold** _it_ `x`", "“curly” | pipe", "3x Name", "Total", "# 1", "Дима 名"]
)
@pytest.mark.parametrize(
    "write", [write_text, lambda report: write_text(report, markdown=True), lambda r: dump(r.roster)]
)
def test_an_awkward_name_survives_every_export(name, write):
    base = check("Game: Dark Age\nFaction: Outcast\nBrute")
    card = Card(name, 10, None, (name,), (("HP", name),), name, name, name, (Attack(name, (("PW", name),), (name,)),))
    unit = replace(base.roster.units[0], entry=f"?{name}", nickname=name, choices=(f"?{name}",))
    roster = replace(base.roster, name=name, player=name, cards=(card,), units=(unit,))
    again = check(write(evaluate(base.catalogue, roster)))
    assert (make_up(again.roster), again.total) == (make_up(roster), 10)


def test_json_keeps_notes_and_ids():
    roster = check(LIST).roster
    roster = replace(roster, notes="one\ntwo", units=(replace(roster.units[0], notes=AWKWARD),))
    assert check(dump(roster).encode("utf-16")).roster == roster


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252", "utf-16"])
@pytest.mark.parametrize("text", ["é" * 400, "Game:\n" + "*-" * 400, "Café\n\n" + "•=" * 400])
def test_text_that_looks_like_a_mess_is_still_decoded(text, encoding):
    assert decode(text.encode(encoding)) == text
