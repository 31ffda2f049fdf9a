"""What the server promises the editor's queue."""

import secrets
from urllib.parse import unquote

import pytest

from tests.helpers import named, text_of

GEAR = "legion-of-mankind/"


class Tab:
    """It has seen the first revision, and no answer since."""

    def __init__(self, roster):
        self.roster, self.id = roster, secrets.token_hex(4)

    def token(self, run=None):
        return f"{self.id}-{run or secrets.token_hex(4)}-{secrets.token_hex(4)}"

    def do(self, action, run=None, **form):
        return self.roster.do(action, **{"token": self.token(run), "seen": 1} | form)

    def type(self, field, *values, was=""):
        run = secrets.token_hex(4)
        for value in values:
            answer, was = self.do(f"set|{field}", run, was=was, value=value), value
        return answer


@pytest.fixture
def tab(warband):
    return Tab(warband)


@pytest.fixture
def other(warband):
    return Tab(warband)


def test_each_token_counts_once(warband, tab):
    tokens = [tab.token() for _ in range(3)]
    for token in tokens + tokens:
        tab.do(f"add|roster||{GEAR}private", token=token)
    assert warband.report.total == 22 + 3 * 8


def test_an_undo_may_follow_the_tabs_own_edits_but_not_anothers(warband, tab, other):
    tab.do(f"add|roster||{GEAR}scout")
    tab.do(f"add|roster||{GEAR}medic")
    assert tab.do("undo").status_code == 200 and warband.report.total == 22 + 8
    other.do(f"add|roster||{GEAR}medic")
    assert "has changed since" in unquote(tab.do("undo")["Muster-Refusal"]) and warband.report.total == 22 + 8 + 10


def test_a_stretch_of_typing_is_one_undo_and_one_line_of_history(warband, tab):
    tab.type("roster|player", "A", "Ann", "Annika")
    history = text_of(warband.client.get(f"{warband.edit_url}history/"))
    assert history.count("Set the player") == 1 and "“Annika”" in history
    tab.do("undo")
    assert warband.report.roster.player == ""
    tab.do("redo")
    assert warband.report.roster.player == "Annika"


@pytest.mark.parametrize(
    ("slot", "held", "taps"),
    [
        ("primary", "|" + GEAR + "bolt-rifle", ["flamethrower", "plasma-shotgun"]),
        ("relics", "", ["service-medal", "jetpack"]),
    ],
)
def test_the_second_of_two_quick_taps_in_a_picker_for_one_thing_wins(warband, tab, slot, held, taps):
    for name in taps:
        assert tab.do(f"choose|{warband.id_of('Corporal')}|{GEAR}{name}{held}", picker=slot).status_code == 200
    assert GEAR + taps[1] in named(warband.report, "Corporal").selection.choices
    assert (warband.report.total, warband.report.verdict) == (22 + 2, "legal")


def test_a_swap_never_replaces_what_another_tab_chose_unseen(warband, tab, other):
    swap = f"choose|{warband.id_of('Corporal')}|{GEAR}{{}}|{GEAR}bolt-rifle"
    other.do(swap.format("flamethrower"), picker="primary")
    assert tab.do(swap.format("plasma-shotgun"), picker="primary").status_code == 409


def test_a_name_that_replaces_another_tabs_says_so_also_to_a_retry(warband, tab, other):
    field = f"{warband.id_of('Private')}|nickname"
    assert "Muster-Notice" not in other.type(field, "A", "Al")
    token = tab.token()
    for _ in range(2):
        assert "replaced “Al”" in unquote(tab.do(f"set|{field}", was="", value="Bo", token=token)["Muster-Notice"])


@pytest.mark.parametrize(
    ("base", "theirs", "mine", "merged"),
    [
        ("Shared.", ["Shared. From A."], ["Shared. Fro", "Shared. From B."], "Shared. From A. From B."),
        ("Keep this. Drop this.", ["Keep this."], ["Keep this. Drop this. New."], "Keep this. New."),
        ("one\ntwo\nthree", ["one\nthree"], ["zero\none\ntwo\nthree"], "zero\none\nthree"),
        ("", ["from A"], ["fr", "from B", "from B and more"], "from A\nfrom B and more"),
        ("Hello", ["Hello\nBring dice"], ["Hello w", "Hello world"], "Hello world\nBring dice"),
        ("Same", ["Same words"], ["Same words"], "Same words"),
        ("Old text", [""], ["Old text, and new"], ", and new"),
    ],
)
def test_notes_from_two_tabs_keep_what_each_added_and_nothing_that_either_deleted(
    warband, tab, other, base, theirs, mine, merged
):
    warband.do("set|roster|notes", value=base)
    other.type("roster|notes", *theirs, was=base)
    tab.type("roster|notes", *mine, was=base)
    assert warband.report.roster.notes == merged


def test_a_page_that_asks_is_sent_the_editor_only_if_it_is_behind(warband):
    def look(path=""):
        return warband.client.get(warband.edit_url + path, {"shown": 1}, headers={"HX-Request": "true"})

    assert not look().content.strip() and b'id="editor"' not in look("pick/roster/units/").content
    warband.add("Scout")
    assert all(b'<b id="total">30</b>' in look(path).content for path in ("", "pick/roster/units/"))
