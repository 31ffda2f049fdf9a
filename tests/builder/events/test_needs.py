"""What the organiser must be told of, and what spectators cost."""

from unittest import mock

from django.test import Client

from rosters.events import hand_ins, organising
from rosters.models import Event, Round
from tests.builder.events.day import LEGAL, Day, copy_of, first_table, row
from tests.helpers import text_of


def needs(day):
    return [need.words for need in day.client.get(f"{day.desk}rounds/").context["needs"]]


def test_one_list_has_a_late_player_a_withdrawal_and_a_cleared_result(day):
    day.play([50, 0], [50, 0])
    day.pair()
    assert needs(day) == []
    Client().post(day.url, {"player": "Eve", "list": LEGAL})
    leaver = first_table().first
    day.as_player(leaver, to="withdraw/")
    old = Round.objects.get(number=1).tables.get(number=2).pk
    day.press("rounds/?round=1", **{f"was-{old}": "50 0", f"scores-{old}": ["", ""]})
    assert needs(day) == [
        "Round 1 has no result for table 2.",
        f"{leaver} has withdrawn, but is still at table 1.",
        "Eve is late, and asks to play.",
    ]
    assert "was not closed, as there is no result yet for: Round 1, table 2" in day.press("close/")
    day.press("close/", anyway="on")
    assert "closed early. Games with no result: 3." in text_of(Client().get(f"{day.url}standings/"))


def test_a_swap_that_makes_a_rematch_is_told(day):
    (a, b), _ = (table["players"] for table in day.play([50, 0], [50, 0])["tables"])
    (other,) = next(set(table["players"]) - {a} for table in day.pair()["tables"] if a in table["players"])
    day.press("rounds/2/swap/", first=row(other).pk, second=row(b).pk)
    assert ["is a rematch" in words for words in needs(day)] == [True, True]


def test_taking_a_round_back_brings_back_those_whom_it_dropped(day):
    for name in "AB":
        day.press(f"players/{row(name).pk}/check-in/")
    day.press("rounds/1/pair/", checked_in="on")
    day.press(f"players/{row('D').pk}/drop/")
    day.press("rounds/1/take-back/")
    assert [row(name).status for name in "CD"] == ["playing", "dropped"]


def test_a_waiting_list_is_judged_again_when_the_limit_falls(day):
    day.pair()
    day.as_player(row("A"), list=LEGAL + "\nPrivate: Bolt Rifle")
    day.edit(limit=20)
    assert any("A sent a new list. It is illegal. It costs 24 / 20 UC. It waits" in words for words in needs(day))


def test_a_rename_reaches_every_form_of_the_list(alice, stranger):
    day = Day(alice, ["+44 7700 900123"])
    day.press(f"players/{row('+44 7700 900123').pk}/rename/", player="Al")
    for form in ("", "list.txt", "roster.json", "sheet/"):
        answer = stranger.get(copy_of(row("Al")).get_absolute_url() + form)
        assert answer.status_code == 200 and b"900123" not in answer.content


def test_a_player_who_was_added_at_the_desk_finds_their_page(day, stranger):
    assert "Nobody with a name like" in text_of(stranger.post(f"{day.url}sign-up/", {"player": "Zed", "same": "find"}))
    asked = stranger.post(f"{day.url}sign-up/", {"player": "a", "same": row("A").pk}, follow=True)
    claim = row("A").claims.get()
    assert f"the number {claim}" in text_of(asked) and f"shows the number {claim}." in needs(day)[0]
    assert stranger.get(row("A").get_absolute_url()).status_code == 404
    day.press(f"players/{row('A').pk}/claims/{claim.pk}/accept/")
    assert stranger.get(row("A").get_absolute_url()).status_code == 200


def test_strangers_lists_do_not_block_a_players_own(day):
    with mock.patch.multiple(hand_ins, MOST_HAND_INS=3, MOST_WAITING=2):
        for _ in range(4):
            Client().post(day.url, {"player": "A", "same": row("A").pk, "list": LEGAL})
        assert "is legal: 24 / 120" in text_of(day.as_player(row("A"), list=LEGAL + "\nPrivate: Bolt Rifle"))
    assert row("A").lists.waiting().count() == 2


def test_a_player_who_is_removed_during_a_hand_in_is_told(day):
    with mock.patch(
        "builder.events.player.rates.spend", lambda _, what: what[0] == "n" and organising.remove(row("A"))
    ):
        answer = day.as_player(row("A"), list=LEGAL)
    assert answer.status_code == 400 and "has just removed A" in text_of(answer)


def test_new_minutes_move_the_clock_and_closing_stops_it(day, stranger):
    day.press("rounds/1/pair/", minutes=60)
    day.press("rounds/1/start/")
    day.press("rounds/1/plan/", minutes=75)
    assert stranger.get(f"{day.url}projector/").context["now"].seconds in range(74 * 60, 75 * 60 + 1)
    day.press("close/", anyway="on")
    assert b'role="timer"' not in stranger.get(f"{day.url}projector/").content


def test_names_sort_as_people_do_and_turn_nothing_beside_them(alice):
    day = Day(alice, ["Zoe", "Émile", "adam", "\u202eBo", "דנה"])
    assert [one.entry.player for one in alice.get(day.desk).context["rows"]] == ["adam", "Bo", "דנה", "Émile", "Zoe"]
    assert "<bdi>דנה</bdi>" in alice.get(f"{day.url}standings/").content.decode()


def test_a_refresh_with_no_news_takes_one_query(day, stranger, django_assert_num_queries):
    day.pair()
    stamp = Event.objects.get().stamp

    def refresh(page):
        return stranger.get(day.url + page, {"seen": stamp}, headers={"HX-Request": "true"}).status_code

    with django_assert_num_queries(3):
        assert [refresh(page) for page in ("standings/", "projector/", "bracket/")] == [204] * 3
    day.ask("put", "rounds/1/tables/1", scores=[77, 0])
    assert refresh("standings/") == 200 and " 77 " in text_of(stranger.get(f"{day.url}standings/"))
