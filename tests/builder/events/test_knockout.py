"""The cut, and bonus or penalty points."""

import pytest

from rosters.models import Event
from tests.builder.events.day import Day, row
from tests.helpers import text_of


@pytest.fixture
def seeded(alice):
    """Bonuses rank six players from A down to F."""
    day = Day(alice, "ABCDEF")
    for points, name in enumerate("FEDCBA", 1):
        assert day.ask("post", "adjustments", player=name, points=points, why="Painted").status_code == 201
    return day


def tables(paired):
    return [table["players"] for table in paired["tables"]]


def test_a_cut_of_six_gives_the_best_two_a_bye_and_ends_in_a_final(seeded, stranger):
    assert seeded.ask("post", "cut", players=6).json() == {"players": 6, "seeds": list("ABCDEF")}
    first = seeded.play([0, 1], [7, 7])  # However close, the higher score wins. A tie goes to the better seed.
    assert (tables(first), first["byes"], first["knockout"]) == ([["D", "E"], ["C", "F"]], ["A", "B"], True)
    assert tables(seeded.play([0, 9], [9, 0])) == [["A", "E"], ["B", "C"]]
    assert tables(seeded.play([9, 0])) == [["E", "B"]]
    assert list(seeded.points().items()) == [("E", 2), ("B", 5), ("A", 6), ("C", 4), ("D", 3), ("F", 1)]
    assert "The final has been played" in seeded.pair()["error"]
    assert "E has won the final" in text_of(stranger.get(f"{seeded.url}bracket/"))


def test_a_result_that_the_next_round_rests_on_keeps_its_winner(seeded):
    seeded.ask("post", "cut", players=4)
    seeded.play([9, 0], [9, 0])
    seeded.pair()
    assert seeded.ask("put", "rounds/1/tables/1", scores=[8, 1]).status_code == 200
    assert "changes who went on" in seeded.ask("put", "rounds/1/tables/1", scores=[1, 8]).json()["error"]
    assert seeded.ask("post", "cut", players=2).status_code == 409
    for number in (2, 1):
        seeded.press(f"rounds/{number}/take-back/")
    assert seeded.ask("post", "cut", players=2).json()["seeds"] == ["A", "B"]


def test_one_who_drops_gives_their_opponent_a_bye(seeded):
    seeded.press(f"players/{row('B').pk}/drop/")
    assert seeded.ask("post", "cut", players=4).json()["seeds"] == list("ACDE")
    seeded.play([9, 0], [9, 0])
    seeded.as_player(row("A"), to="withdraw/")
    assert seeded.pair()["byes"] == ["C"] and next(iter(seeded.points())) == "C"


@pytest.mark.parametrize("players", [1, 7, -4])
def test_a_cut_must_fit_the_field(seeded, players):
    assert seeded.ask("post", "cut", players=players).status_code == 400 and not Event.objects.get().cut


def test_a_penalty_has_a_reason_counts_once_and_can_be_taken_back(day, stranger):
    path = f"players/{row('A').pk}/adjustments/"
    assert "Give a reason" in day.press(path, points="-2")
    for _ in range(2):
        day.press(path, points="−2", why="Late list", once="k")
    assert day.points()["A"] == -2 and "A · -2: Late list" in text_of(stranger.get(f"{day.url}standings/"))
    day.press(f"{path}{row('A').adjustments.get().pk}/take-back/")
    assert day.points()["A"] == 0
    assert "no player “Z”" in day.ask("post", "adjustments", player="Z", points=1, why="x").json()["error"]
    assert day.ask("post", "adjustments", key="guess", player="A", points=1, why="x").status_code == 404


@pytest.mark.parametrize(("averages", "schedule"), [(True, 3), (False, 6)])
def test_new_events_average_the_schedule_and_older_ones_add_it_up(alice, averages, schedule):
    day = Day(alice)
    assert Event.objects.get().averages_schedule
    Event.objects.update(averages_schedule=averages)
    for _ in range(2):
        day.play([50, 0], [50, 0])
    # The four have 12 points in all, and each was the opponent of two.
    lines = alice.get(f"{day.api}standings").json()
    assert sum(line["schedule"] for line in lines) == 4 * schedule
