"""Several visitors do all manner of things in any order, and nothing that was acknowledged ever disappears.

The model is kept here, apart from the site. Each thing has a name of its own, and belongs to a browser or an account.
"""

import io
import zipfile
from dataclasses import dataclass, field
from itertools import count

import hypothesis
import pytest
from django.db import transaction
from django.test import Client
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, invariant, precondition, rule, run_state_machine_as_test

from rosters.models import Event, StoredRoster, StoredRuleset
from tests.forms import accept, form_with, review_of, undo
from tests.helpers import LEGION, PASSWORD, Saved, bring, make_code, sign_in, sign_up, text_of

BROWSERS = st.integers(0, 2)
ANY = st.integers(0, 99)


@dataclass
class Player:
    """What a browser or an account has been told is saved."""

    things: set = field(default_factory=set)  # Their names.
    edits: set = field(default_factory=set)  # The thing's name, with a text that its history must hold.
    account: str = ""


class Browser:
    def __init__(self):
        self.client, self.own, self.signed_in_as = Client(), Player(), None

    @property
    def player(self):
        return self.signed_in_as or self.own


class Visitors(RuleBasedStateMachine):
    def __init__(self):
        super().__init__()
        self.savepoint = transaction.savepoint()
        self.browsers, self.accounts, self.downloads, self.numbers = [Browser() for _ in range(3)], [], [], count()

    def teardown(self):
        transaction.savepoint_rollback(self.savepoint)

    def name(self, kind):
        return f"{kind}{next(self.numbers)}x"

    def found(self, browser, kinds, pick):
        """One of the things that the browser's own pages lead to."""
        pages = "".join(browser.client.get(url).content.decode() for url in ("/rosters/", "/events/", "/rulesets/"))
        things = [one for kind in kinds for one in kind.objects.all() if one.pk in pages]
        things = sorted((one for one in things if one.caption in browser.player.things), key=lambda one: one.caption)
        return things[pick % len(things)] if things else None

    @rule(at=BROWSERS, kind=st.sampled_from(["Roster", "Event", "Rules", "Card", "Battle", "Club"]))
    def make(self, at, kind):
        browser, name = self.browsers[at], self.name(kind)
        if kind in ("Roster", "Battle"):
            title = name if kind == "Roster" else self.name("Roster")
            roster = Saved(browser.client, f"{LEGION}Name: {title}\nSergeant: Bolt Rifle")
            browser.player.things.add(title)
            if kind == "Battle":
                browser.client.post(f"{roster.url}battles/", {"name": name})
        elif kind == "Club":
            assert browser.client.post("/clubs/", {"name": name, "own_name": "Al"}).status_code == 302
        else:
            url = {"Event": "/events/", "Rules": "/rulesets/", "Card": "/cards/dark-age/card/"}[kind]
            assert browser.client.post(url, {"name": name, "game": "star-breach"}).status_code == 302
        browser.player.things.add(name)

    @rule(at=BROWSERS, pick=ANY)
    def edit(self, at, pick):
        browser, text = self.browsers[at], self.name("Edit")
        thing = self.found(browser, (StoredRoster, StoredRuleset, Event), pick)
        if isinstance(thing, StoredRoster):
            browser.client.post(thing.members_url(), {"do": "set|roster|player", "value": text})
        elif isinstance(thing, StoredRuleset):
            form_with(browser.client.get(thing.members_url()), "sizes").send(summary=text)
        elif thing:
            accept(browser.client.post(f"{thing.members_url()}names/", {"names": text}))
        if thing:
            browser.player.edits.add((thing.caption, text))

    @rule(at=BROWSERS, pick=ANY)
    def delete_a_roster(self, at, pick):
        browser = self.browsers[at]
        if roster := self.found(browser, (StoredRoster,), pick):
            browser.player.things.discard(roster.caption)
            browser.player.edits = {edit for edit in browser.player.edits if edit[0] != roster.caption}
            assert browser.client.post(f"{roster.members_url()}delete/").status_code == 302

    @rule(at=BROWSERS)
    def download(self, at):
        browser = self.browsers[at]
        if browser.player.things:
            self.downloads.append((browser.client.get("/rosters/all.zip").content, set(browser.player.things)))

    @precondition(lambda self: self.downloads)
    @rule(at=BROWSERS, pick=ANY, regrets=st.booleans())
    def import_a_download(self, at, pick, regrets):
        browser, (archive, things) = self.browsers[at], self.downloads[pick % len(self.downloads)]
        review = bring(browser.client, archive)
        done = accept(review)
        assert "Not imported" not in text_of(done)
        if regrets and "See or undo" in text_of(done):
            assert "Not undone" not in text_of(undo(done))
        else:
            browser.player.things |= {name for name in things if f"{name} You deleted this" not in text_of(review)}

    def arrive(self, browser, player, response, brings):
        browser.signed_in_as = player
        if brings and player is not browser.own:
            accept(review_of(response))
            player.things |= browser.own.things
            player.edits |= browser.own.edits
            # Cards are copied, and all else moves.
            browser.own.things, browser.own.edits = {n for n in browser.own.things if n.startswith("Card")}, set()

    @rule(at=BROWSERS, pick=ANY, brings=st.booleans())
    def sign_in_or_up(self, at, pick, brings):
        browser = self.browsers[at]
        if browser.signed_in_as:
            return
        if pick % 3 and self.accounts:
            player = self.accounts[pick % len(self.accounts)]
            self.arrive(browser, player, sign_in(browser.client, player.account), brings)
        else:
            self.accounts.append(player := Player(account=self.name("account")))
            self.arrive(browser, player, sign_up(browser.client, player.account), brings)

    @rule(at=BROWSERS)
    def sign_out(self, at):
        self.browsers[at].client.post("/account/sign-out/")
        self.browsers[at].signed_in_as = None

    @rule(at=BROWSERS)
    def lose_the_phone_and_recover(self, at):
        player = self.browsers[at].player
        code = make_code(self.browsers[at].client)
        self.browsers[at] = phone = Browser()
        phone.client.post("/recover/", {"code": code}, follow=True)
        phone.signed_in_as = player

    @rule(at=BROWSERS)
    def delete_the_account(self, at):
        player = self.browsers[at].player
        if player.account:
            assert self.browsers[at].client.post("/account/delete/", {"password": PASSWORD}).status_code == 302
            self.accounts = [other for other in self.accounts if other is not player]
            for browser in self.browsers:
                browser.signed_in_as = None if browser.signed_in_as is player else browser.signed_in_as

    @invariant()
    def each_sees_all_that_is_theirs_and_nothing_else(self):
        players = [*self.accounts, *(one for b in self.browsers for one in (b.own, b.player))]
        names = {name for player in players for name in player.things}
        for browser in self.browsers:
            archive = zipfile.ZipFile(io.BytesIO(browser.client.get("/rosters/all.zip").content))
            kept = b"".join(map(archive.read, archive.namelist())).decode()
            assert {name for name in names if name in kept} == browser.player.things
            assert [edit for edit in browser.player.edits if edit[1] not in kept] == []


@pytest.mark.sweep
def test_nothing_that_was_acknowledged_disappears(db, settings):
    settings.RATE_LIMITS = False
    run_state_machine_as_test(Visitors, settings=hypothesis.settings(max_examples=15, stateful_step_count=30))
