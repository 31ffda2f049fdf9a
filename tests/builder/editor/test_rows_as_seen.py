"""A tap on a row means the models that the row had on the player's screen."""

import pytest

from tests.helpers import LEGION, Saved


@pytest.fixture
def six(alice):
    return Saved(alice, LEGION + "Sergeant: Bolt Rifle\n6x Private: Bolt Rifle")


def privates(roster):
    return [unit for unit in roster.report.roster.units if unit.entry.endswith("private")]


def name_the_first(roster):
    first = privates(roster)[0].id
    roster.do(f"set|{first}|nickname", value="Bob", seen=1)
    return first


def test_one_fewer_spares_a_model_that_was_named_meanwhile_and_every_tap_counts(six):
    first = name_the_first(six)
    for _ in range(3):
        six.do(f"fewer|{first}", seen=1)
    assert [unit.nickname for unit in privates(six)] == ["Bob", "", ""]


def test_taps_go_on_counting_when_the_first_model_is_gone(six):
    first = privates(six)[0].id
    six.do(f"remove|{first}")
    six.do(f"fewer|{first}", seen=1)
    assert len(privates(six)) == 4


def test_taps_on_plus_and_minus_add_up(six):
    first = privates(six)[0].id
    for verb in ["duplicate"] * 2 + ["fewer"] * 7:
        six.do(f"{verb}|{first}", seen=1)
    assert len(privates(six)) == 1


def test_one_more_copies_a_plain_model(six):
    first = privates(six)[0].id
    six.do(f"set|{first}|notes", value="Carries the flag")
    six.do(f"duplicate|{first}", seen=1)
    assert [unit.notes for unit in privates(six)] == ["Carries the flag"] + [""] * 6


def test_all_six_means_those_six(six):
    first, rifle, other = name_the_first(six), "legion-of-mankind/bolt-rifle", "legion-of-mankind/plasma-shotgun"
    six.do(f"duplicate|{privates(six)[-1].id}")
    six.do(f"choose-all|{first}|{other}|{rifle}", seen=1)
    assert [unit.choices for unit in privates(six)] == [(other,)] * 6 + [(rifle,)]


def test_removing_a_row_spares_a_model_that_joined_it_unseen(six):
    first = privates(six)[0].id
    six.do(f"duplicate|{first}")
    six.do(f"resize|{first}|0", seen=1)
    assert len(privates(six)) == 1


def test_a_plain_form_says_what_it_showed(six):
    page = six.client.get(six.edit_url).content.decode()
    assert page.count('name="seen" value="1"') >= page.count('name="once"') > 5


def test_two_devices_that_each_name_one_of_them_name_two(six):
    first = name_the_first(six)
    for was, typed in (("", "Ca"), ("Ca", "Carl")):
        six.do(f"set|{first}|nickname", value=typed, was=was, seen=1)
    assert [unit.nickname for unit in privates(six)] == ["Bob", "Carl", "", "", "", ""]
