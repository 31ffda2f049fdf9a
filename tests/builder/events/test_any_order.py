"""An organiser and players do all manner of things in any order. The model is kept here, apart from the site."""

import csv
import io
from collections import Counter
from itertools import count

import hypothesis
import pytest
from django.db import transaction
from django.test import Client
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, rule, run_state_machine_as_test

from rosters.models import EventEntry, Table
from tests.builder.events.day import LEGAL, Day
from tests.helpers import LEGION

ANY = st.integers(0, 99)
SCORES = st.sampled_from([[50, 0], [0, 40], [20, 0]])  # A margin under 30 is a draw.
LIMITS = st.sampled_from([16, 24, 40])


def points_for(own, other):
    return 1 if abs(own - other) < 30 else 3 * (own > other)


class Organising(RuleBasedStateMachine):
    def __init__(self):
        super().__init__()
        self.savepoint, self.numbers = transaction.savepoint(), count()
        self.results, self.bonuses = {}, Counter()  # By the table's id, and by the player's.
        self.limit, self.limits = 120, {}

    def teardown(self):
        transaction.savepoint_rollback(self.savepoint)

    @initialize(is_league=st.booleans(), pairing=st.sampled_from(["swiss", "all-play-all"]))
    def begin(self, is_league, pairing):
        self.day, self.is_league = Day(Client(), "ABCDE"), is_league
        self.day.settings("pairing").send(pairing=pairing)
        if is_league:
            self.day.edit(is_league="on")

    def post(self, path, **form):
        assert self.day.client.post(self.day.desk + path, {"minutes": 60} | form).status_code in (200, 302, 400)

    def player(self, pick):
        entries = EventEntry.objects.order_by("pk")
        return entries[pick % len(entries)]

    @property
    def rounds(self):
        return self.day.client.get(f"{self.day.api}rounds").json()

    def limit_in(self, number):
        earlier = [at for at in self.limits if at <= number]
        return self.limits[max(earlier)] if self.is_league and earlier else self.limit

    @rule(scores=SCORES)
    def finish_the_round_and_pair(self, scores):
        for table in Table.objects.filter(scores__isnull=True).exclude(second=None):
            self.set_result(table, scores)
        number = len(self.rounds) + 1
        self.limits[number] = self.limit_in(number)
        self.post(f"rounds/{number}/plan/", limit=self.limits[number])
        self.post(f"rounds/{number}/pair/", limit=self.limits[number])

    def set_result(self, table, scores):
        if self.day.ask("put", f"rounds/{table.round.number}/tables/{table.number}", scores=scores).status_code == 200:
            self.results[table.pk] = scores

    @rule(pick=ANY, scores=SCORES)
    def correct_a_result(self, pick, scores):
        if tables := list(Table.objects.exclude(second=None).order_by("pk")):
            self.set_result(tables[pick % len(tables)], scores)

    @rule(scores=SCORES)
    def both_report_twice(self, scores):
        if table := Table.objects.filter(scores__isnull=True).exclude(second=None).first():
            for entry in table.players * 2:
                self.day.ask("put", f"rounds/{table.round.number}/tables/{table.number}", entry.key, scores=scores)
            self.results[table.pk] = scores

    @rule()
    def take_the_round_back(self):
        self.post(f"rounds/{len(self.rounds)}/take-back/")

    @rule(verb=st.sampled_from(["swap", "seat", "unseat"]), first=ANY, second=ANY)
    def change_the_tables(self, verb, first, second):
        self.post(f"rounds/{len(self.rounds)}/{verb}/", first=self.player(first).pk, second=self.player(second).pk)

    @rule(verb=st.sampled_from(["drop", "admit", "check-in", "rename"]), pick=ANY)
    def see_to_a_player(self, verb, pick):
        self.post(f"players/{self.player(pick).pk}/{verb}/", player=f"Name {next(self.numbers)}")

    @rule(verb=st.sampled_from(["withdraw/", "come-back/"]), pick=ANY)
    def leave_or_come_back(self, verb, pick):
        self.day.as_player(self.player(pick), to=verb)

    @rule()
    def sign_up(self):
        Client().post(self.day.url, {"player": f"Late {next(self.numbers)}", "same": "new", "list": LEGAL})

    @rule(pick=ANY, privates=st.integers(2, 4), ahead=st.integers(0, 1), is_accepted=st.booleans())
    def hand_in(self, pick, privates, ahead, is_accepted):
        entry, text = self.player(pick), f"{LEGION}Sergeant: Bolt Rifle\n{privates}x Private: Bolt Rifle"
        self.day.as_player(entry, list=text, round=len(self.rounds) + ahead)
        for waiting in entry.lists.waiting() if is_accepted else ():
            self.post(f"players/{entry.pk}/lists/{waiting.pk}/accept/")

    @rule(limit=LIMITS, ahead=st.integers(0, 1))
    def change_a_limit(self, limit, ahead):
        if self.is_league:
            self.limits[number := max(1, len(self.rounds) + ahead)] = limit
            self.post(f"rounds/{number}/plan/", limit=limit)
        else:
            self.day.edit(limit=limit)
            self.limit = limit

    @rule(pick=ANY, points=st.sampled_from([-2, 1]))
    def adjust(self, pick, points):
        self.post(f"players/{self.player(pick).pk}/adjustments/", points=points, why="Because")
        self.bonuses[self.player(pick).pk] += points

    @rule(players=st.sampled_from([0, 0, 3, 4]))
    def cut(self, players):
        self.post("rounds/0/cut/", players=players)

    @invariant()
    def each_game_counts_once_and_the_standings_are_their_sum(self):
        points, games, seats = Counter(self.bonuses), Counter(), Counter()
        for table in Table.objects.select_related("round"):
            seats.update((table.round_id, player) for player in filter(None, (table.first_id, table.second_id)))
            scores = self.results.get(table.pk)
            assert table.scores == scores
            if table.round.is_knockout:
                continue
            if scores:
                points.update({table.first_id: points_for(*scores), table.second_id: points_for(*scores[::-1])})
                games.update((table.first_id, table.second_id))
            elif not (table.second_id or table.is_rest):
                points[table.first_id] += 3
        assert set(seats.values()) <= {1}
        ids = dict(EventEntry.objects.values_list("player", "pk"))
        for line in self.day.client.get(f"{self.day.api}standings").json():
            played, player = line["wins"] + line["draws"] + line["losses"], ids[line["player"]]
            assert (line["points"], played) == (points[player], games[player])

    @invariant()
    def each_list_is_judged_at_its_rounds_limit(self):
        for number in range(1, len(self.rounds) + 2 if self.is_league else 2):
            table = self.day.client.get(f"{self.day.desk}entries.csv?round={number}").content.decode("utf-8-sig")
            for line in (line for line in csv.DictReader(io.StringIO(table)) if line["Total"]):
                assert line["Verdict"] == ("legal" if int(line["Total"]) <= self.limit_in(number) else "illegal")
        assert self.day.client.get(f"{self.day.desk}rounds/").status_code == 200


@pytest.mark.sweep
def test_an_event_holds_whatever_the_order(db, settings):
    settings.RATE_LIMITS = False
    run_state_machine_as_test(Organising, settings=hypothesis.settings(max_examples=12, stateful_step_count=30))
