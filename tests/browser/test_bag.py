"""The order dice, by the rulebook."""

from playwright.sync_api import expect

from tests.browser.table import (
    PATH,
    SAVED,
    WARBAND,
    pick,
    strip,
    with_bag,
    words,
)
from tests.helpers import LEGION


def test_two_phones_draw_the_same_dice_though_one_has_no_signal(pair):
    ann, bo = pair(WARBAND, WARBAND)
    bo.context.set_offline(True)
    for page in (ann, bo):
        strip(page, "Orders ›")
        for _ in range(3):
            strip(page, "Draw")
            strip(page, "Pick a unit")
            page.locator("#ask .option").first.click()
            pick(page, "Run")
    first = with_bag(ann, "return drawn();")
    assert with_bag(bo, "return drawn();") == first
    bo.context.set_offline(False)
    expect(bo.locator("#signal")).to_have_text(SAVED)
    for page in (ann, bo):
        expect(words(page)).to_have_text("3 left to draw.")
    special = with_bag(
        ann,
        """return [m.orderIn(state, "special"),
          [0, 1].map((side) => m.waiting(state, side, "special").length)];""",
    )
    # The Sergeant ran first, and the Mech third.
    assert special == [[1 - first[0], first[0]], [[2, 1, 1, 0][first.count(side)] for side in (0, 1)]]


def test_the_bag_is_fair_and_keeps_its_rules(pair):
    ann, _ = pair(LEGION + "Sergeant\n8x Private", WARBAND)
    turns = with_bag(
        ann,
        "return Array.from({ length: 300 }, (_, at) => (state = { ...m.fold([]), turn: at + 1 }, emptyIt(), drawn()));",
    )
    assert {(turn.count(0), turn.count(1)) for turn in turns} == {(9, 3)}
    assert 185 < sum(turn[0] == 0 for turn in turns) < 265  # Three in four, within five deviations.
    assert not [turn for turn in turns if "00000" in "".join(map(str, turn)).rstrip("0")]
    losses = """const [alpha, first, second] = m.piecesOf(state, 0);
      play([["add", `0 ${first.id} lost`, 8]]); const afterADeath = left();
      play([["set", `0 ${second.id} order 0 @1`, "down ."]]); const afterGoingDown = left();
      play([["add", `0 ${second.id} lost`, 8]]); return [afterADeath, afterGoingDown, left()];"""
    assert with_bag(ann, losses) == [[8, 3], [7, 3], [7, 3]]


def test_the_powers_that_change_a_draw(table):
    three = 'play([["set", "1 dice", 6]]);'
    page = table(PATH.format("The Path", "Knight of the Path"))
    arranged = """play(m.use(state, power("arrange"))); const [held] = m.contents(state).held;
      const inBag = left()[0] + left()[1]; emptyIt();
      return [inBag, `${drawn().slice(0, 3)}` === `${held.dice.toSorted()}`, drawn().length, !power("arrange")];"""
    assert with_bag(page, three + arranged) == [4, True, 7, True]
    assert with_bag(page, """play([["add", `0 ${m.piecesOf(state, 0)[0].id} lost`, 99]]); return !power("arrange");""")

    page = table(PATH.format("The Dark Path", "Knight of the Dark Path"))
    aside = """play(m.draw(state)); const [held] = m.contents(state).held; const inBag = left()[0] + left()[1];
      emptyIt(); return [inBag, `${drawn().slice(-3)}` === `${held.dice.toSorted()}`, drawn().length];"""
    assert with_bag(page, three + aside) == [3, True, 7]

    page = table(PATH.format("Intergalactic Marshals", "Marshal: Natural Leader 1"))
    again = """play(m.draw(state)); play(m.use(state, power("redraw")));
      return [drawn().length, left()[0] + left()[1], !power("redraw")];"""
    assert with_bag(page, three + again) == [1, 6, True]
    assert with_bag(page, three + """play(m.use(state, power("take"))); return [drawn(), left()];""") == [[0], [0, 6]]


def test_four_players_draw_from_two_bags_in_turn(phone, stored):
    phone.goto(stored(WARBAND)["share_url"] + "battles/")
    phone.get_by_label("Scenario").select_option(label="Mech Graveyard")
    phone.get_by_role("button", name="Start the battle").click()
    phone.get_by_role("link", name="Go to the table").click()
    phone.wait_for_url(lambda address: "setup" not in address)
    body = """play([1, 2, 3].map((side) => ["set", `${side} dice`, 3])); play([["set", "first bag", 1]]);
      emptyIt(); return drawn().map(m.bagOf);"""
    assert with_bag(phone, body) == [1, 0] * 6
