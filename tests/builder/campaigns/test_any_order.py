"""The ledger balances after any sequence of actions. The model is kept here, apart from the site."""

import hypothesis
import pytest
from django.db import transaction
from django.test import Client
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, invariant, precondition, rule, run_state_machine_as_test

from rosters.formats import roster_json
from rosters.models import Revision, Round, Table
from tests.builder.campaigns.season import PRIVATE, Season
from tests.forms import form_with

PLAYER = st.integers(0, 1)
ANY = st.integers(0, 99)
PRICE, RESALE, WIN, LOSS = 8, 4, 14, 10


class Purse:
    def __init__(self):
        self.given, self.paid_for, self.spent = 100, set(), 0  # The Privates that are paid for.
        self.settled = {}  # By the table's id, those who died.

    def cost_of(self, privates):
        return PRICE * len(privates - self.paid_for) - RESALE * len(self.paid_for - privates)


class Campaigning(RuleBasedStateMachine):
    def __init__(self):
        super().__init__()
        self.savepoint, self.season = transaction.savepoint(), Season(Client())
        form_with(self.season.client.get(f"{self.season.url}campaign/"), "win").send(underdog=0)
        self.players, self.purses, self.winners = self.season.players, [Purse(), Purse()], {}

    def teardown(self):
        transaction.savepoint_rollback(self.savepoint)

    def privates(self, at):
        revision = Revision.objects.current().get(roster__warband__entry=self.players[at].entry)
        return [unit.id for unit in roster_json.load(revision.document).units if unit.entry == PRIVATE]

    @rule(at=PLAYER, times=st.sampled_from([1, 1, 11]))
    def hire(self, at, times):
        for _ in range(times):
            self.players[at].client.post(self.players[at].editor, {"do": f"add|roster||{PRIVATE}"})

    @rule(at=PLAYER, pick=ANY)
    def dismiss(self, at, pick):
        if privates := self.privates(at):
            self.players[at].do(f"remove|{privates[pick % len(privates)]}")

    @rule(at=PLAYER, intent=st.sampled_from(["undo", "undo", "redo", "restore|roster|1", "restore|roster|4"]))
    def go_back(self, at, intent):
        self.players[at].do(intent)

    @rule(winner=PLAYER)
    def fight(self, winner):
        for at, purse in enumerate(self.purses):
            privates = set(self.privates(at))
            purse.spent, purse.paid_for = purse.spent + purse.cost_of(privates), privates
        self.season.fight(self.players[winner])
        self.winners[Table.objects.latest("pk").pk] = winner

    @rule(at=PLAYER, has_a_death=st.booleans())
    def settle_twice(self, at, has_a_death):
        player, purse = self.players[at], self.purses[at]
        if due := [table for table in self.winners if table not in purse.settled]:
            page = player.after()
            privates = [one.showing for one in page.context["rows"] if one.showing.unit in self.privates(at)]
            dead = {one.unit for one in privates if one.rolls} | {one.unit for one in privates[:has_a_death]}
            sent = {key: value for unit in dead for key, value in ((f"fell-{unit}", "on"), (f"die-{unit}-0", 1))}
            for _ in range(2):
                form_with(page, "confirm").send(follow=False, confirm="yes", **sent)
            purse.settled[due[0]], purse.paid_for = dead, purse.paid_for - dead

    @precondition(lambda self: self.winners)
    @rule(pick=ANY, winner=PLAYER)
    def correct(self, pick, winner):
        table = list(self.winners)[pick % len(self.winners)]
        self.season.result(self.players[winner], Table.objects.get(pk=table))
        self.winners[table] = winner

    def unsettle(self, purse, table):
        purse.paid_for |= purse.settled.pop(table, set())

    @precondition(lambda self: self.winners)
    @rule()
    def take_the_round_back(self):
        self.season.press(f"rounds/{Round.objects.filter(is_paired=True).count()}/take-back/")
        table, _ = self.winners.popitem()
        for purse in self.purses:
            self.unsettle(purse, table)

    @precondition(lambda self: self.winners)
    @rule(at=PLAYER, pick=ANY)
    def take_a_screen_back(self, at, pick):
        table = list(self.winners)[pick % len(self.winners)]
        self.season.client.post(f"{self.players[at].url}after/{table}/take-back/")
        self.unsettle(self.purses[at], table)

    @rule(at=PLAYER, amount=st.sampled_from([-30, 7]))
    def give(self, at, amount):
        self.players[at].give("money", amount=amount)
        self.purses[at].given += amount

    @rule(cap=st.sampled_from([150, 300]))
    def change_the_rules(self, cap):
        form_with(self.season.client.get(f"{self.season.url}campaign/"), "win").send(follow=False, cap=cap)

    @invariant()
    def the_treasury_is_all_that_came_in_less_all_that_went_out(self):
        for at, purse in enumerate(self.purses):
            pay = sum(WIN if self.winners[table] == at else LOSS for table in purse.settled)
            privates = set(self.privates(at))
            assert self.players[at].treasury == purse.given + pay - purse.spent - purse.cost_of(privates)
            assert not any(privates & dead for dead in purse.settled.values())


@pytest.mark.sweep
def test_the_ledger_balances_whatever_the_order(db, settings):
    settings.RATE_LIMITS = False
    run_state_machine_as_test(
        Campaigning, settings=hypothesis.settings(max_examples=8, stateful_step_count=25, phases=["generate"])
    )
