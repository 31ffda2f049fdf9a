"""The phone runs the turn. Each figure is from the rulebook, or worked by hand."""

import pytest
from playwright.sync_api import expect

from tests.browser.steps import piece, view, wound
from tests.browser.table import (
    SAVED,
    WARBAND,
    end_game,
    meet,
    next_turn,
    opened,
    pick,
    scores,
    stat,
    strip,
    tick,
    with_modules,
)
from tests.helpers import LEGION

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


@pytest.fixture
def pair(device, stored):
    def sit(hers, his, scenario=None):
        ann, bo = device(), device()
        meet(ann, bo, stored(hers)["share_url"], his, scenario or (hers.startswith(LEGION) and "Open battle"))
        return ann, bo

    return sit


def with_bag(page, body):
    return with_modules(page, BAG, DRAWING + body)


def words(page):
    return page.locator("#strip .state b")


def needs(page):
    return page.locator("#ask .need b")


def test_two_phones_draw_the_same_dice_though_one_has_no_signal(pair):
    ann, bo = pair(WARBAND, WARBAND)
    bo.context.set_offline(True)
    for page in (ann, bo):
        strip(page, "Orders ›")
        for _ in range(3):
            strip(page, "Draw")
            strip(page, "Give it")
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
    phone.get_by_role("link", name="To the table").click()
    body = """play([1, 2, 3].map((side) => ["set", `${side} dice`, 3])); play([["set", "first bag", 1]]);
      emptyIt(); return drawn().map(m.bagOf);"""
    assert with_bag(phone, body) == [1, 0] * 6


def test_the_books_own_shot_and_a_close_combat_that_the_attacker_loses(pair):
    ann, bo = pair(WARBAND, LEGION + "Sergeant: Bolt Rifle\nPrivate: Bolt Rifle")
    tick(piece(bo, "Private"), "Down")
    expect(ann.locator("#latest")).to_contain_text("Down")
    strip(ann, "Attack")
    pick(ann, "Private", "Bolt Rifle", "Private")
    for switch in ("Half range", "High ground"):
        ann.get_by_label(switch).check()
    expect(needs(ann)).to_have_text("Bolt Rifle: 2D6 +6 must beat 2D6 +5")
    ann.get_by_label("Attack dice 1").select_option("12")
    ann.get_by_label("Dodge answer 1").select_option("7")
    pick(ann, "Apply")
    expect(piece(bo, "Private").locator("output")).to_have_text(str(8 - (18 - 12 + 3 - 2)))

    tick(piece(bo, "Sergeant"), "Assault", "Bolt Rifle", "Private")
    bo.get_by_label("Attacker dice 1").select_option("2")
    bo.get_by_label("Target answer 1").select_option("12")
    expect(bo.get_by_text("Private wins")).to_be_visible()
    expect(bo.get_by_label("Private loses")).to_have_value("0")
    expect(bo.get_by_label("Sergeant loses")).not_to_have_value("0")


def test_conditions_and_rolls_change_the_stats_for_as_long_as_they_last(table):
    page = table("Game: Star Breach\nFaction: Terrors of Abaddon\nChampion of Chaos")
    champion = opened(piece(page, "Champion of Chaos"))
    strip(page, "Orders ›")
    view(page, "Turn")
    page.get_by_role("button", name="Stats for this turn: Champion").first.click()
    page.get_by_label("Die 1").select_option("5")
    pick(page, "OK")
    view(page, "You")
    champion.get_by_label("Add a condition").select_option("scar")
    expect(champion.locator("summary > .stats b")).to_have_text(["5", "6", "10", "2"])
    champion.get_by_label("Add a condition").select_option("halt")
    for shown in (["0", "2", "10", "2"], ["*-1", "*", "10", "2"]):
        next_turn(page)
        expect(champion.locator("summary > .stats b")).to_have_text(shown)


def test_starship_troopers_keeps_secrets_and_runs_player_turns_and_the_air_phase(pair):
    ann, bo = pair(TROOPERS, BUGS)
    for page, name, tactic in ((ann, "Ann", "Attack"), (bo, "Bo", "Defend")):
        view(page, "Turn")
        page.get_by_role("button", name=f"{name}: Tactic").click()
        pick(page, tactic)
        expect(bo.locator("#running")).to_contain_text("Written in secret" if page is ann else "Ann: Tactic. Attack")
    expect(ann.locator("[data-map]:not([hidden])")).to_have_attribute("data-map", "deep-defence")
    bo.locator("#running").get_by_role("button", name="Under this marker").click()
    pick(bo, "Blaster Bug Unit")
    expect(ann.locator("#running")).to_contain_text("Under this marker. Written in secret")
    assert "Blaster" not in with_modules(ann, ["log"], "return JSON.stringify(m.log.all());")
    expect(ann.locator("#side-1 [data-flags]:not(:empty)")).to_have_count(0)
    bo.locator("#running").get_by_role("button", name="Under this marker").click()
    pick(bo, "Reveal it")
    expect(ann.locator("#running")).to_contain_text("Revealed: Blaster Bug Unit")

    strip(ann, "Player turn ›")
    strip(ann, "Ann (level 1)")
    expect(ann.locator(".steps button")).to_have_text(["Set-up", "Ann", "Bo"])
    strip(ann, "Choose")
    pick(ann, "Power Suit Squad", "Ready", "Shoot", "Morita", "Warrior Bug Unit")
    ann.get_by_label("Target in cover").check()
    expect(needs(ann)).to_have_text(["Morita Assault Rifle: 10 × D6", "5+ hits, save 3+."])
    ann.get_by_label("Warrior Bug Unit loses").select_option("3")
    pick(ann, "Apply")
    expect(bo.locator("#totals")).to_contain_text("Bo lost 3")

    ann.get_by_role("button", name="Artillery deviation").click()
    for die, face in (("Die 1", "4"), ("Die 2", "1")):
        ann.get_by_label(die).select_option(face)
    expect(ann.locator(".rolled")).to_contain_text('3" long')
    pick(ann, "OK")
    next_turn(ann)
    ann.locator(".steps").get_by_role("button", name="Air phase").click()
    strip(ann, "Choose")
    pick(ann, "TAC Fighter")
    expect(ann.locator("#ask .option b")).to_have_text(["Fly at Cruise", "Fly at Burn", "It left the table"])
    pick(ann, "Fly at Burn", "It is done")
    view(bo, "Ann")
    expect(stat(piece(bo, "TAC Fighter"), "Target")).to_have_text("8+")
    strip(bo, "Attack")
    pick(bo, "Warrior Bug Unit", "Close combat", "TAC Fighter")
    expect(needs(bo).last).to_have_text("Only direct fire reaches an aircraft.")


def test_dark_age_has_initiative_action_points_and_lingering_effects(pair):
    ann, bo = pair(FLENSE, FLENSE)
    view(ann, "Round")
    ann.locator(".steps").get_by_role("button", name="Activation").click()
    ann.get_by_role("button", name="Initiative").click()
    won = ann.locator(".rolled").text_content()
    pick(ann, "OK")
    expect(bo.locator("#running")).to_contain_text(won)
    strip(ann, "Ann")
    strip(ann, "Choose")
    pick(ann, "Flense", "Aim and shoot", "Disk", "Flense")
    ann.get_by_label('Full 4" steps').select_option("2")
    expect(needs(ann)).to_have_text(
        [f"Disk: 1 × D20, {6 + 4 + 2 - 2} or less hits", "Each hit: 2 × D20, 12 or less saves"]
    )
    pick(ann, "Apply")
    expect(ann.locator("#ask")).to_contain_text("AP left: 1 of 3")
    pick(ann, "Attack")
    expect(ann.locator("#ask").get_by_role("button", name="Disk")).to_be_disabled()
    pick(ann, "No attack")
    expect(words(bo)).to_have_text("Bo acts. 1 can.")

    opened(piece(bo, "Flense")).get_by_label("Add a condition").select_option("bleed")
    next_turn(bo)
    expect(bo.locator("#turn")).to_contain_text("Round 1")
    bo.locator("#running").get_by_role("button", name="Bleed").click()
    bo.get_by_label("Die 1").select_option("11")
    view(ann, "Bo")
    expect(piece(ann, "Flense").locator("output")).to_have_text("2")


def test_an_attack_that_both_phones_enter_counts_once_and_cover_fire_sends_its_target_down(pair):
    ann, bo = pair(WARBAND, LEGION + "Sergeant: Bolt Rifle\nPrivate: Bolt Rifle")
    bo.context.set_offline(True)
    tick(piece(ann, "Sergeant"), "Cover Fire")
    expect(ann.locator("#ask .option b")).to_have_text(["Bolt Rifle", "Another attack"])
    pick(ann, "Bolt Rifle", "Private")
    strip(bo, "Attack")
    bo.locator("#ask .options").last.get_by_role("button", name="Sergeant").click()
    pick(bo, "Bolt Rifle", "Private")
    for page in (ann, bo):
        page.get_by_label("Attack dice 1").select_option("12")
        page.get_by_label("Dodge answer 1").select_option("7")
        page.get_by_label("Private loses").select_option("3")
        pick(page, "Apply")
    bo.context.set_offline(False)
    expect(piece(bo, "Private").locator("[data-flags]")).to_have_text("Down")
    expect(piece(bo, "Private").locator("output")).to_have_text("5")
    assert with_bag(bo, "return left();") == [2, 1]


def test_a_cast_can_heal_a_friend(table):
    page = table(PATH.format("The Path", "Knight of the Path: Mend"))
    wound(piece(page, "Knight of the Path"), 5)
    tick(piece(page, "Knight of the Path"), "Stand and shoot", "Mend", "Knight of the Path")
    page.get_by_label("Cast dice 1").select_option("12")
    expect(page.get_by_label("Knight of the Path regains")).to_have_value("4")


def test_regeneration_leaves_a_model_dying_until_it_heals_or_is_hurt_again(pair):
    ann, bo = pair(FLENSE.replace("MAL 19", "MAL 19, Bleed"), FLENSE.replace("HP 3", "HP 3 | abilities Regeneration"))
    flense = bo.locator("#side-1 .piece")
    strip(ann, "Attack")
    pick(ann, "Flense", "Disk", "Flense")
    ann.get_by_label("Flense loses").select_option("3")
    ann.get_by_label("gains Bleed").check()
    pick(ann, "Apply")
    expect(flense.locator("[data-flags]")).to_have_text("Prone · Bleed · Dying")
    next_turn(bo)
    bo.locator("#running").get_by_role("button", name="Regeneration").click()
    expect(flense.locator("[data-flags]")).to_have_text("Prone · Bleed")
    pick(bo, "OK")
    bo.locator("#running").get_by_role("button", name="Bleed").click()
    bo.get_by_label("Die 1").select_option("15")
    pick(bo, "OK")
    expect(flense.locator("[data-flags]")).to_contain_text("Dying")
    view(bo, "Bo")
    wound(flense, 1)
    expect(flense).to_contain_class("out")


def test_with_every_part_off_a_tick_is_one_tap_and_damage_still_goes_in_at_once(table):
    page = table(WARBAND)
    view(page, "Turn")
    page.get_by_text("What the phone does for you").click()
    page.get_by_role("button", name="Only keep the score").click()
    view(page, "You")
    expect(page.locator("#strip")).to_be_hidden()
    piece(page, "Private").get_by_label("Order").check()
    piece(page, "Private").get_by_role("button", name="enter damage").click()
    page.get_by_label("Private loses").select_option("7")
    pick(page, "Apply")
    expect(piece(page, "Private").locator("output")).to_have_text("1")


def test_two_phones_get_one_roll_for_the_end_and_a_late_tap_skips_no_turn(pair):
    ann, bo = pair(WARBAND, WARBAND, "Fight to the Center")
    with_modules(ann, ["log"], 'm.log.add("Turn 4", ["set", "turn", 4]);')
    expect(bo.locator("#turn")).to_contain_text("Turn 4")
    asked = []
    bo.once("dialog", lambda question: (asked.append(question.message), question.dismiss()))
    next_turn(bo)
    assert asked == ["Another phone has just begun turn 4. End it already?"]
    bo.context.set_offline(True)
    bo.on("dialog", lambda question: question.accept())
    for page in (ann, bo):
        next_turn(page)
        pick(page, "Roll it for us")
    expect(ann.locator("#reminder")).to_contain_text("The roll after turn 4 was a")
    expect(bo.locator("#reminder")).to_have_text(ann.locator("#reminder").text_content())


def test_a_finished_game_is_closed_until_either_phone_opens_it_and_the_report_sends_what_waits(pair):
    ann, bo = pair(WARBAND, WARBAND)
    wound(piece(bo, "Private"), 8)
    scores(ann, 8, 0)
    bo.context.set_offline(True)
    for page in (ann, bo):
        end_game(page)
    bo.context.set_offline(False)
    expect(bo.locator("#signal")).to_have_text(SAVED)
    expect(bo.locator("#turn")).to_have_text("Game over")
    expect(bo.locator("#since-the-end")).to_be_empty()
    view(bo, "Bo")
    expect(piece(bo, "Private").get_by_role("button", name="one more")).to_be_disabled()
    view(bo, "Score")
    bo.once("dialog", lambda question: question.accept())
    bo.get_by_role("button", name="Open the game again").click()
    bo.get_by_role("button", name="Play on").click()
    expect(ann.locator("#turn")).to_contain_text("Turn 1")

    bo.context.route("**/marks/*", lambda route: route.abort())
    view(bo, "Bo")
    wound(piece(bo, "Sergeant"), 10)
    end_game(bo)
    bo.get_by_role("link", name="Report").click()
    expect(bo.get_by_role("alert").filter(has_text="This score is old")).to_be_visible()
    bo.context.unroute("**/marks/*")
    bo.reload()
    expect(bo.locator("h1")).to_contain_text("Winner: Ann, by 63")


def test_a_game_on_one_device_becomes_the_battle_and_play_leads_there_with_no_signal(table):
    page = table(WARBAND)
    play = page.url
    wound(piece(page, "Private"), 3)
    page.get_by_role("link", name="Invite an opponent").click()
    page.get_by_role("button", name="Start the battle").click()
    page.get_by_role("link", name="To the table").click()
    expect(page.locator("#offline-ready")).to_be_visible()
    battle = page.url
    page.context.set_offline(True)
    page.goto(play)
    assert page.url == battle
    expect(piece(page, "Private").locator("output")).to_have_text("5")


@pytest.mark.parametrize(
    ("text", "first"),
    [
        (WARBAND, {"area of effect": "AoE", "bolt rifles": "Bolt Rifle", "natral leader 1": "Natural Leader 1"}),
        (BUGS, {"Piercing/1": "Piercing", "move action": "Move action", "jump 12": "Jump"}),
    ],
)
def test_the_rules_tab_searches_the_whole_game(table, text, first):
    page = table(text)
    view(page, "Rules")
    expect(page.locator("#rules h3")).to_contain_text("A turn")
    for query, name in first.items():
        page.get_by_label("Search the rules").fill(query)
        expect(page.locator("#look-ups dt").first).to_have_text(name)
