"""Seeded bursts of taps and typing in two tabs, while answers are delayed, fail or get lost."""

import random
from collections import Counter

import pytest
from playwright.sync_api import expect

from harness.server import Browser
from tests.browser.steps import choice, settle, slot, unit
from tests.helpers import LEGION

BAD_LINE = """(seed) => {
  const chance = () => (seed = (seed * 48271) % 2147483647) / 2147483647;
  const wait = (most) => new Promise((done) => setTimeout(done, chance() * most));
  const send = fetch;
  window.fetch = async (...request) => {
    const luck = chance();
    await wait(120);
    if (luck < 0.08) throw new TypeError("It never arrived.");
    if (luck < 0.12) return new Response("Bad gateway", { status: 502 });
    const answer = await send(...request);
    await wait(200);
    if (luck < 0.22) throw new TypeError("Its answer was lost.");
    return answer;
  };
}"""
ROWS = """rows => rows.map((row) =>
  [row.id.slice(2), +row.querySelector(".stepper b").textContent, +row.querySelector(".name .cost").textContent])"""


def rows_of(units):
    """Only the one Sergeant changes gear, so a name is a row."""
    names = {unit["name"]: [other for other in units if other["name"] == unit["name"]] for unit in units}
    return [[alike[0]["id"], len(alike), sum(unit["cost"] for unit in alike)] for alike in names.values()]


class Player:
    """Keeps its own account of what it asked for."""

    def __init__(self, seed):
        self.chance = random.Random(seed)
        self.units = Counter(Sergeant=1, Corporal=1)
        self.words = []
        self.typed = 0
        self.last_name = "Start"

    def word(self):
        self.typed += 1
        return "".join(self.chance.choices("abcdé", k=3)) + str(self.typed)

    def add(self, page):
        page.locator("#add-roster").click()
        name = self.chance.choice(["Private", "Scout", "Lance-Corporal"])
        for _ in range(self.chance.randint(1, 3)):
            choice(page, name).click()
            self.units[name] += 1
        page.locator("#picker-done").click()

    def duplicate(self, page):
        unit(page, "Corporal").get_by_role("button", name="Duplicate").click()
        self.units["Corporal"] += 1

    def rearm(self, page):
        slot(unit(page, "Sergeant"), "Primary weapon").click()
        page.locator("#choices .choice > button:enabled").nth(self.chance.randrange(5)).click()
        page.keyboard.press("Escape")

    def write(self, page):
        page.locator("#notes-roster").focus()
        page.keyboard.press("Control+End")
        for _ in range(self.chance.randint(1, 3)):
            self.words.append(self.word())
            page.keyboard.type(f" {self.words[-1]}", delay=self.chance.choice([0, 30, 130]))

    def name(self, page):
        page.locator("#name-roster").select_text()
        self.last_name = self.word()
        page.keyboard.type(self.last_name, delay=self.chance.choice([0, 60]))

    def reload(self, page):
        page.reload()
        page.locator("#settings-fold").click()


@pytest.mark.parametrize("seed", [1, 3])
def test_whenever_the_page_settles_it_shows_what_is_stored_and_nothing_is_lost(device, stored, server, seed):
    made = stored(LEGION + "Limit: 90\nName: Start\nSergeant: Bolt Rifle\nCorporal: Bolt Rifle")
    first = device(service_workers="block", height=1400)
    first.context.add_init_script(f"({BAD_LINE})({seed * 7919})")
    tabs = [first, first.context.new_page()]
    for tab in tabs:
        tab.goto(made["edit_url"])
        tab.locator("#settings-fold").click()
    player = Player(seed)
    acts = [player.add, player.duplicate, player.rearm, player.write, player.write, player.name, player.reload]

    for _ in range(3):
        for _ in range(5):
            tab = player.chance.choice([first, *tabs])
            player.chance.choice(acts)(tab)
            tab.wait_for_timeout(player.chance.choice([0, 0, 100, 600]))
            # Aiming at the same spot again within half a second would be a double tap.
            tab.locator("h1").click()
            for button in tab.get_by_role("button", name="Dismiss").all()[::-1]:
                assert "Notes" not in button.locator("..").inner_text()
                button.click()
        for tab in tabs * 2:
            settle(tab)
        saved = Browser(server).read(made["id"])
        assert Counter(unit["name"] for unit in saved["units"]) == player.units
        assert sorted(saved["roster"].get("notes", "").split()) == sorted(player.words)
        assert saved["name"] == player.last_name
        for tab in tabs:
            expect(tab.locator("#total")).to_have_text(str(saved["total"]))
            expect(tab.locator("#verdict")).to_contain_text(saved["verdict"])
            rows = tab.locator(".row").evaluate_all(ROWS)
            assert sorted(rows) == sorted(rows_of(saved["units"]))
            assert tab.locator("#notes-roster").input_value().strip() == saved["roster"].get("notes", "")
            assert tab.locator("#name-roster").input_value() == saved["name"]
