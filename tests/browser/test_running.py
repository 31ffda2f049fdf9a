"""The phone runs the turn, from its set-up to the agreed result."""

import pytest
from playwright.sync_api import expect

from tests.browser.steps import piece, view, wound
from tests.browser.table import (
    BUGS,
    FLENSE,
    SAVED,
    TROOPERS,
    WARBAND,
    end_game,
    needs,
    next_turn,
    opened,
    pick,
    scores,
    stat,
    strip,
    with_modules,
    words,
)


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
    pick(bo, "Reveal the note")
    expect(ann.locator("#running")).to_contain_text("Revealed: Blaster Bug Unit")

    strip(ann, "Player turn ›")
    strip(ann, "Ann (level 1)")
    expect(ann.locator(".steps button")).to_have_text(["Set-up", "Ann", "Bo"])
    strip(ann, "Pick a unit")
    pick(ann, "Power Suit Squad", "Ready", "Shoot", "Morita", "Warrior Bug Unit")
    ann.get_by_label("Target in cover").check()
    expect(needs(ann)).to_have_text(
        ["Morita Assault Rifle: 10 × D6", "A die of 5 or more hits. The target saves on 3 or more."]
    )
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
    strip(ann, "Pick a unit")
    pick(ann, "TAC Fighter")
    expect(ann.locator("#ask .option b")).to_have_text(["Fly at Cruise", "Fly at Burn", "It left the table"])
    pick(ann, "Fly at Burn", "Mark as done")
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
    strip(ann, "Pick a unit")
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
    expect(words(bo)).to_have_text("Bo acts. Units ready: 1.")

    opened(piece(bo, "Flense")).get_by_label("Add a condition").select_option("bleed")
    next_turn(bo)
    expect(bo.locator("#turn")).to_contain_text("Round 1")
    bo.locator("#running").get_by_role("button", name="Bleed").click()
    bo.get_by_label("Die 1").select_option("11")
    view(ann, "Bo")
    expect(piece(ann, "Flense").locator("output")).to_have_text("2")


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
    assert asked == ["Another phone has just begun turn 4. Do you want to end it now?"]
    bo.context.set_offline(True)
    bo.on("dialog", lambda question: question.accept())
    for page in (ann, bo):
        next_turn(page)
        pick(page, "Roll the die for us")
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


@pytest.mark.keeps
def test_a_game_on_one_device_becomes_the_battle_and_play_leads_there_with_no_signal(table):
    page = table(WARBAND)
    play = page.url
    wound(piece(page, "Private"), 3)
    page.get_by_role("link", name="Invite an opponent").click()
    page.get_by_role("button", name="Start the battle").click()
    page.get_by_role("link", name="Go to the table").click()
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
