"""A reader gives a report or a RosterError, whatever it is sent; and what it takes can be written and shown."""

import json
from pathlib import Path

from hypothesis import given, settings
from hypothesis import strategies as st

from rosters.engine.roster import RosterError
from rosters.formats.roster_json import dump, roster_data
from rosters.formats.text_writer import write_text
from rosters.sheets.build import build_sheet
from tests.helpers import check, worked_list, worked_lists

ANY_TEXT = st.text(st.characters(), max_size=12)
PIECES = st.sampled_from(
    [*':,;"“”\\|[]()*#>-x×=\n\t 0²٣', "\n  ", "99999x ", "**", "Card: ", 'attack "', "\ud800", "\0"]
)
JSON = st.recursive(
    st.none() | st.booleans() | st.integers() | ANY_TEXT | st.sampled_from(["roster", "?", "?Pod", "brood/pod", "aoe"]),
    lambda inner: (
        st.lists(inner, max_size=3) | st.dictionaries(st.sampled_from(["name", "entry", "id", "HP"]), inner, max_size=3)
    ),
    max_leaves=5,
)


def survives(source):
    try:
        report = check(source)
    except RosterError as error:
        assert str(error)
        return
    build_sheet(report)
    write_text(report).encode()
    assert check(dump(report.roster)).roster == report.roster


@given(st.binary(max_size=60) | ANY_TEXT)
def test_noise(source):
    survives(source)


@settings(max_examples=600)
@given(st.sampled_from([case["list"] for case in worked_lists()]), st.data())
def test_a_damaged_text_list(text, data):
    for _ in range(data.draw(st.integers(1, 4))):
        at = len(text) - data.draw(st.integers(0, len(text)))
        text = text[:at] + data.draw(PIECES | ANY_TEXT) + text[at + data.draw(st.integers(0, 5)) :]
    survives(text)


def places(node):
    for key in node if isinstance(node, dict) else range(len(node)) if isinstance(node, list) else ():
        if key != "loadout_structured":
            yield node, key
            yield from places(node[key])


@settings(max_examples=500)
@given(st.sampled_from(["Squad-wide prices", "every boundary", ""]), st.data())
def test_a_damaged_file(title, data):
    warbander = Path(__file__).parent / "warbander/raiders.json"
    document = roster_data(check(worked_list(title)).roster) if title else json.loads(warbander.read_bytes())
    holder, key = data.draw(st.sampled_from(list(places(document))))
    holder[key] = data.draw(JSON)
    survives(json.dumps(document))
