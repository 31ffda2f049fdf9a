from rosters.models import Table
from tests.builder.events.day import LEGAL, Day, first_table, row
from tests.helpers import LEGION, text_of


def test_a_dropped_player_is_let_in_again(day):
    day.press(f"players/{row('A').pk}/drop/")
    assert row("A").status == "dropped"
    day.press(f"players/{row('A').pk}/admit/")
    assert row("A").status == "playing"


def test_a_player_who_withdrew_before_the_first_round_comes_back_at_once(day):
    day.as_player(row("A"), to="withdraw/")
    day.as_player(row("A"), to="come-back/")
    assert row("A").status == "playing"


def test_a_player_cannot_be_given_anothers_name(day):
    assert "The name B is already in use" in day.press(f"players/{row('A').pk}/rename/", player="B")


def test_the_organiser_sets_a_players_list(day):
    day.press(f"players/{row('A').pk}/", list=LEGION + "Sergeant\nScout")
    assert "Scout" in row("A").lists.counting().get().copy.text


def test_the_opponent_of_a_player_who_is_taken_out_of_a_round_has_a_bye(day):
    day.pair()
    leaves, stays = first_table().players
    day.press("rounds/1/unseat/", first=leaves.pk)
    assert Table.objects.get(second=None).first == stays


def test_many_lists_are_checked_and_judged_again_as_tasks(alice):
    day = Day(alice, names="")
    day.add(lists="".join(f"Player: P{n}\n{LEGAL}\n" for n in range(21)))
    assert "21 lists, 21 legal" in day.press("judge/")
    day.edit(limit=10)
    assert "21 lists, 0 legal" in day.press("judge/")


def test_a_buttons_address_says_that_it_is_no_page(day):
    assert "address of a button" in text_of(day.client.get(f"{day.desk}rounds/1/pause/"))
