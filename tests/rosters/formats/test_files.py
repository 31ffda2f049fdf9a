"""Other builders' files, and files that are no list. The samples are written for these tests."""

import io
import json
import zipfile

import pytest

from rosters.engine.roster import RosterError
from tests.helpers import LEGION, check, make_up, said


def pick(name, number=1, kind="upgrade", *inner, **more):
    return {"name": name, "number": number, "type": kind, "selections": list(inner), **more}


def roster(system, catalogue, *selections, force="Warband", limit=-1, total=0):
    return {
        "name": "Ash Patrol",
        "gameSystemName": system,
        "costs": [{"name": "pts", "value": float(total)}],
        "costLimits": [{"name": "pts", "value": float(limit)}],
        "forces": [{"name": force, "catalogueName": catalogue, "selections": list(selections)}],
    }


def xml(node, tag="roster"):
    facts = " ".join(f'{name}="{value}"' for name, value in node.items() if not isinstance(value, list))
    parts = "".join(
        f"<{name}>{''.join(xml(one, name[:-1]) for one in value)}</{name}>"
        for name, value in node.items()
        if isinstance(value, list)
    )
    opening = '<?xml version="1.0" encoding="UTF-8" standalone="yes"?>\n' if tag == "roster" else ""
    schema = ' xmlns="http://www.battlescribe.net/schema/rosterSchema"' if opening else ""
    return f"{opening}<{tag} {facts}{schema}>{parts}</{tag}>"


def zipped(name, content):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr(name, content)
    return buffer.getvalue()


WARBAND = roster(
    "Star Breach (fan data)",
    "Legion of Mankind",
    pick(
        "Seargent",
        1,
        "model",
        pick("Weapons", 1, "upgrade", pick("Plasma Shotgun")),
        pick("Frag Grenade", 2),
        customName="Zoë",
    ),
    pick("Private", 3, "model", pick("Bolt Rifle", 3)),
    pick("Corporal", 1, "unit", pick("Bolt Pistol"), pick("Flame Thrower")),
    pick("Medics", 1, "unit", pick("Medic", 1, "model")),
    limit=50,
    total=53,
)
FORMS = [xml, lambda r: xml(r).encode(), lambda r: xml(r).encode("utf-8-sig"), lambda r: zipped("a.ros", xml(r))]


@pytest.mark.parametrize("form", [*FORMS, lambda r: json.dumps({"roster": r})])
def test_a_battlescribe_or_new_recruit_roster(form):
    report = check(form(WARBAND))
    meant = 'Sergeant "Zoë": Plasma Shotgun, 2x Frag Grenade\n3x Private: Bolt Rifle\nCorporal: Flamethrower\nMedic'
    assert make_up(report.roster) == make_up(check(f"{LEGION}Limit: 50\nName: Ash Patrol\n{meant}").roster)
    assert (report.total, report.verdict) == (2 + 24 + 17 + 10, "illegal")
    assert "the file says “Seargent”, which was read as Sergeant" in said(report.notices)


def test_squads_options_and_a_total_that_differs():
    squad = pick("Power Suit Squad", 1, "unit", pick("Sergeant", 1, "model"), pick("Cap Trooper", 5, "model"))
    level = pick("Priority Level", 1, "upgrade", pick("Priority Level 2"))
    army = roster(
        "Starship Troopers",
        "Mobile Infantry",
        level,
        pick("NCO", 1, "model"),
        squad,
        squad,
        force="Power Suit Platoon",
        total=600,
    )
    report = check(xml(army))
    assert (report.total, report.verdict, report.roster.options) == (105 + 2 * 250, "legal", ("priority-level-2",))
    assert "it says 600. The list costs 605" in said(report.notices)


def test_a_name_that_is_not_near_any_stays_as_a_problem():
    report = check(
        xml(
            roster(
                "Star Breach", "Legion", pick("Sergeant", 1, "model", pick("Moon Ray")), pick("Gloomwing", 2, "model")
            )
        )
    )
    assert "“Moon Ray”" in said(report.problems) and said(report.problems).count("“Gloomwing”") == 2


@pytest.mark.parametrize(
    ("sent", "words"),
    [
        (xml(roster("Warhammer 40,000", "Orks")), "is for “Warhammer 40,000”, which this site does not have"),
        (xml(roster("Star Breach", "Orks")), "“Orks”, is no faction"),
        ('<?xml version="1.0"?><catalogue name="Legion"/>', "data for a game, not a roster"),
        (xml(WARBAND)[:-20], "XML cannot be read"),
        ('<?xml version="1.0"?><!DOCTYPE r [<!ENTITY a "b">]><roster>&a;</roster>', "XML cannot be read"),
        ("<roster>" + "<forces><force>" * 5000 + "</force></forces>" * 5000 + "</roster>", "levels of nesting"),
        (zipped("a.ros", xml(WARBAND))[:-30], "cut short"),
        (zipped("a.ros", " " * 6_000_000), "can unpack to at most 5,000,000 bytes"),
        (zipped("xl/workbook.xml", ""), "workbook cannot be opened"),
        (zipped("word/document.xml", ""), "Word document"),
        (b"%PDF-1.7\n", "This is a PDF. Copy the list"),
        (b"\xff\xd8\xff\xe0", "This is a picture"),
        (b"\0\0\0\x18ftypheic", "This is a picture"),
        ("{\\rtf1\\ansi Sergeant}", "rich text"),
        ("<!DOCTYPE html><p>Sergeant", "web page"),
        ("https://example.org/lists/1", "Muster fetches nothing"),
        ("https://example.org/r/abcdefghijkmnpqr/", "only the site that it belongs to"),
    ],
    ids=lambda value: value[:25] if isinstance(value, str) else "bytes",  # A zip holds the time.
)
def test_another_file_is_told_what_it_is(sent, words):
    with pytest.raises(RosterError, match=words):
        check(sent)


def test_gear_that_only_some_of_a_row_have_goes_to_so_many():
    privates = pick("Private", 3, "model", pick("Bolt Rifle", 3), pick("Jetpack", 1))
    report = check(xml(roster("Star Breach", "Legion", privates)))
    assert (
        make_up(report.roster).units
        == make_up(check(f"{LEGION}Private: Bolt Rifle, Jetpack\n2x Private: Bolt Rifle").roster).units
    )


@pytest.mark.parametrize("tag", ["catalogue", "gameSystem"])
@pytest.mark.parametrize("pack", [str.encode, lambda text: zipped("Legion.cat", text)])
def test_a_games_data_is_told_what_it_is_however_large(tag, pack):
    with pytest.raises(RosterError, match="data for a game, not a roster"):
        check(pack(f'<?xml version="1.0"?>\n<{tag} name="Legion">{" " * 6_000_000}</{tag}>'))
