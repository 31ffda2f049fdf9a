from rosters.engine.advice import advise
from tests.helpers import LEGION, check

FULL = LEGION + "Sergeant: Bolt Rifle\nPrivate: Bolt Rifle\nCorporal: Bolt Rifle\nScout\nMedic\nEngineer\n"


def fixes_at(over, more):
    limit = check(FULL + more).total - over
    advice = advise(check(f"{FULL}{more}\nLimit: {limit}"))
    return next(one.fixes for one in advice if one.problems[0].rule == "points-limit")


def test_the_models_just_added_can_be_taken_away_again():
    assert ("Remove 3x Private", -24, "") in [fix[1:] for fix in fixes_at(24, "3x Private: Bolt Rifle")]


def test_a_fix_that_leaves_the_list_over_its_limit_says_so():
    fixes = fixes_at(40, "")
    assert fixes
    assert all("the limit is" in fix.but for fix in fixes)
