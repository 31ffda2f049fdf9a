from hypothesis import given, settings
from hypothesis import strategies as st

from rosters.battles.marks import Mark, fold
from tests.marks import mark, random_log


def folded(*marks):
    return fold(map(Mark.model_validate, marks))


@settings(derandomize=True, max_examples=200, deadline=None)
@given(st.randoms(use_true_random=True))
def test_any_order_and_repetition_of_several_phones_marks_gives_one_state(dice):
    log = random_log(dice)
    as_they_came = log + dice.choices(log, k=len(log))
    dice.shuffle(as_they_came)
    assert folded(*as_they_came) == folded(*log)


def test_a_count_of_two_outlasts_another_phones_later_count_of_one():
    offline = [mark("set", "0 claim top 1", True), mark("set", "0 claim top 2", True)]
    assert folded(*offline, mark("set", "0 claim top 1", True)).count("0 claim top", 9) == 2


def test_a_stored_plain_count_goes_up_and_down_by_steps():
    stored = mark("set", "0 claim top", 2)
    assert folded(stored, mark("set", "0 claim top 3", True)).count("0 claim top", 9) == 3
    assert folded(stored, mark("set", "0 claim top 2", False)).count("0 claim top", 9) == 1


def test_one_roll_that_two_phones_apply_counts_once():
    both = [mark("add", "0 a lost", -4) | {"once": "0 a roll mend 0"} for _ in range(2)]
    assert folded(mark("add", "0 a lost", 6), *both).sums["0 a lost"] == 2


def test_a_tap_after_the_agreed_end_counts_only_once_the_game_is_opened_again():
    wound, agreed = mark("add", "0 a lost", 1), mark("set", "finished", "0 to 8")
    stray = [mark("add", "0 a lost", 1), mark("undo", wound["id"]), mark("add", "0 a lost", 5)]
    again = mark("set", "finished", "0 to 8")
    assert folded(wound, agreed, *stray, again).sums["0 a lost"] == 1
    assert folded(wound, agreed, *stray, again, mark("set", "finished", False)).sums["0 a lost"] == 6
