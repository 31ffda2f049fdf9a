import pytest

from rosters.engine import intents
from rosters.engine.fixes import fixes
from rosters.engine.intents import decode
from rosters.engine.roster import RosterError
from tests.helpers import LEGION, check


@pytest.mark.parametrize(
    ("code", "intent"),
    [
        ("choose|u|new|?A|B", intents.Choose("u", take="new", drop="?A|B")),
        ("choose|u||old", intents.Choose("u", drop="old")),
        ("add|roster||a/b", intents.Add(recruit="a/b")),
        ("become|u|a/b", intents.Become("u", into="a/b")),
        ("set|u|notes", intents.SetField("u", field="notes")),
        ("restore|roster|7", intents.Restore(revision=7)),
        ("finish|roster|3", intents.Finish(revision=3)),
        ("up|u", intents.MoveUp("u")),
        ("shrink|u", intents.Shrink("u")),
        ("use-saved|roster", intents.UseSavedCards()),
    ],
)
def test_release_1s_codes(code, intent):
    assert (type(decode(code)), vars(decode(code)), str(intent)) == (type(intent), vars(intent), code)


def test_a_bare_verb_is_about_the_roster_and_an_unknown_one_is_refused():
    assert isinstance(decode("undo"), intents.Undo) and decode("undo").unit == "roster"
    with pytest.raises(RosterError, match="does not know"):
        decode("fly|u")


def test_fixes_tell_like_models_apart():
    report = check(LEGION + "Limit: 9\nSergeant: Bolt Rifle\nPrivate: Bolt Rifle\nPrivate: Bolt Rifle (Scoped)")
    labels = {fix.label for fix in fixes(report, report.problems[0])}
    assert labels == {"Remove Private with Bolt Rifle", "Remove Private with Bolt Rifle (Scoped)"}
