"""What players do at the table."""

from playwright.sync_api import expect

from tests.browser.steps import module, view
from tests.helpers import LEGION

WARBAND = LEGION + "Sergeant: Bolt Rifle, Frag Grenade\nPrivate: Bolt Rifle\nSupport Mech: Ion Cannon"
SAVED = "Saved for all players"
PATH = "Game: Star Breach\nFaction: {}\n{}\n"
TROOPERS = """Game: Starship Troopers
Faction: Mobile Infantry
Power Suit Platoon
  NCO
  Power Suit Squad
  TAC Fighter"""
BUGS = "Game: Starship Troopers\nFaction: Arachnids\nWarrior Bug Unit\nBlaster Bug Unit\nTunnelling Marker"
FLENSE = """Game: Dark Age
Faction: Forsaken
Card: Flense | AP 3 | DF 4 | AR 18 | MV 4 | PS 12 | HP 3 | attack "Disk" AS 6, RF 1, PW 6x2, RN 12, MAL 19
Flense"""
BAG = ["log", "marks", "pieces", "run/bag", "run/draws", "run/phases"]
DRAWING = """
let state = m.log.state();
const play = (drafts) => { state = m.after(state, drafts); };
const drawn = () => m.drawsOf(state).map((draw) => draw.side);
const left = () => m.contents(state).inBag;
const power = (does) => m.powersAtHand(state).find(({ power }) => power.does === does);
const emptyIt = () => {
  for (let next; (next = m.next(state)).kind !== "empty"; ) {
    if (next.kind === "choose") play(m.choose(state, left().findIndex((count, side) => count && side !== next.streak)));
    else if (next.kind === "order") play([["set", `${next.held.key} in order`, next.held.dice.toSorted().join(" ")]]);
    else play(m.draw(state));
  }
};
"""


def opened(row):
    row.locator("summary b").first.click()
    return row


def stat(within, name):
    return within.locator(f'summary > .stats > span:has(small:text-is("{name}")) b')


def next_turn(page):
    page.wait_for_timeout(1300)  # Sooner would be a double tap.
    page.locator("#next-turn").click()


def scores(page, *totals):
    expect(page.locator("[data-total]")).to_have_text(list(map(str, totals)))


def meet(ann, bo, link, his_list, scenario=None):
    ann.goto(link + "battles/")
    ann.get_by_label("Your name").fill("Ann")
    if scenario:
        ann.get_by_label("Scenario").select_option(label=scenario)
    ann.get_by_role("button", name="Start the battle").click()
    bo.goto(ann.get_by_label("Link to join", exact=True).input_value())
    bo.get_by_label("Your name").fill("Bo")
    bo.get_by_label("a share link or the list itself").fill(his_list)
    bo.get_by_role("button", name="Join the battle").click()
    expect(ann.locator("main b", has_text="Bo")).to_be_visible()
    ann.get_by_role("link", name="Go to the table").click()
    for page in (ann, bo):
        expect(page.locator("#signal")).to_have_text(SAVED)


def pick(page, *names):
    """Buttons of the dialog, one after another."""
    for name in names:
        page.locator("#ask").get_by_role("button", name=name).first.click()


def tick(row, *names):
    row.locator("[data-order]").first.click()
    pick(row.page, *names)


def strip(page, name):
    page.locator("#strip").get_by_role("button", name=name, exact=True).click()


def end_game(page):
    view(page, "Score")
    page.get_by_role("button", name="End the game…").click()
    page.get_by_role("button", name="End the game with this score").click()


def with_modules(page, names, body):
    """Runs script with the page's own modules, whose exports are all in `m`."""
    loads = ", ".join(module(f"battle/{name}") for name in names)
    return page.evaluate(f"async () => {{ const m = Object.assign({{}}, ...await Promise.all([{loads}])); {body} }}")


def with_bag(page, body):
    return with_modules(page, BAG, DRAWING + body)


def words(page):
    return page.locator("#strip .state b")


def needs(page):
    return page.locator("#ask .need b")
