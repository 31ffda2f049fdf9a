import io
from dataclasses import replace
from pathlib import Path

import pytest
import typst
from pypdf import PdfReader

from rosters.engine import bounds, edits
from rosters.engine.evaluate import reevaluate
from rosters.engine.finish import finish
from rosters.engine.offers import offers, pickers
from rosters.engine.roster import Attack, Card
from rosters.rulesets.games import library
from rosters.sheets import fonts
from rosters.sheets.build import build_sheet
from rosters.sheets.fonts import unprintable
from rosters.sheets.options import Options
from rosters.sheets.pdf import Printed, cards_pdf, deck, sheet_data, sheets_pdf
from tests.helpers import LEGION, check, every_faction, worked_list
from tests.random_rosters import empty

MM = 72 / 25.4


def cards(report, **options):
    return PdfReader(io.BytesIO(cards_pdf(Printed(build_sheet(report), "http://localhost/r/x/"), Options(**options))))


def sheet(report, **options):
    return PdfReader(
        io.BytesIO(sheets_pdf([Printed(build_sheet(report), "http://localhost/r/x/")], Options(**options)))
    )


def squashed(text):
    return "".join(text.split()).replace("\u200b", "")


def words(pdf):
    return squashed("".join(page.extract_text() for page in pdf.pages))


def spans(page):
    """Each run of text: x and y from the page's bottom left, its size, and the text."""
    found = []

    def note(text, cm, tm, font, size):
        if text.strip():
            found.append((tm[4] * cm[0] + cm[4], tm[5] * cm[3] + cm[5], abs(size * cm[0] * tm[0]), text))

    page.extract_text(visitor_text=note)
    return found


def cut_lines(page):
    """Where the cut marks are, across and down, in points."""
    points = []

    def note(operator, operands, cm, tm):
        if operator == b"m":
            points.append((float(operands[0]) * cm[0] + cm[4], float(operands[1]) * cm[3] + cm[5]))

    page.extract_text(visitor_operand_before=note)
    top, left = max(y for _, y in points), min(x for x, _ in points)
    return sorted(x for x, y in points if abs(y - top) < 0.01), sorted(y for x, y in points if abs(x - left) < 0.01)


def assert_all_there(report, pdf):
    text = words(pdf)
    for unit in report.root.walk():
        for item in unit.kit.items:
            assert squashed(item.name) in text
            for entry in (item.entry, *(keyword.entry for keyword in item.entry.keywords)):
                assert squashed(entry.text[-25:]) in text


def assert_inside_the_cards(pdf):
    for page in pdf.pages:
        across, down = cut_lines(page)
        for x, y, size, text in spans(page):
            assert size >= 6.49, text
            assert across[0] < x < across[-1] and down[0] < y < down[-1], text
            # Text that ran off a card would cross the margin along a cut.
            assert min(abs(y - line) for line in down) > 1.5 * MM, text


@pytest.mark.parametrize(("game", "faction"), every_faction())
@pytest.mark.sweep
def test_a_full_list_loses_nothing_in_print(game, faction):
    report = finish(empty(game, faction)).proposals[0]
    assert_all_there(report, sheet(report))
    deck = cards(report)
    assert_all_there(report, deck)
    assert_inside_the_cards(deck)


def length(unit):
    return sum(
        len(i.entry.text) + sum(len(k.entry.text) for k in i.entry.keywords) + len(i.name) for i in unit.kit.items
    )


def wordiest(game):
    """Gives each model the wordiest thing for each of its slots in turn, and keeps the wordiest model."""
    results = []
    for faction in library()[game].factions:
        start = empty(game, faction)
        models = [entry for entry in start.faction.fielded if entry.kind == "model" and entry.slots]
        for entry in sorted(models, key=lambda entry: -len(entry.on_sale.things))[:2]:
            model = edits.recruit(entry)
            report = reevaluate(start, replace(start.roster, units=(model,)))
            for slot in [picker.id for picker in pickers(report.unit(model.id)) for _ in range(min(picker.room, 8))]:
                unit = report.unit(model.id)
                picker = next(picker for picker in pickers(unit) if picker.id == slot)
                tried = [offer.after for offer in offers(report, unit, picker) if offer.after and not offer.warnings]
                report = max([report, *tried], key=lambda r: length(r.unit(model.id)))
            results.append(report)
    return max(results, key=lambda report: length(report.root.units[0]))


@pytest.mark.parametrize("game", library())
def test_the_wordiest_model_runs_on_and_is_never_clipped(game):
    report = wordiest(game)
    notes = ("Widest WWWW words " * 200)[: bounds.NOTES - 8] + " THE END"
    report = reevaluate(
        report, edits.amend(report.roster, report.root.units[0].id, notes=notes, nickname="W" * bounds.NAME)
    )
    deck = cards(report)
    assert_all_there(report, deck)
    assert "continued" in words(deck) and "THEEND" in words(deck)
    assert_inside_the_cards(deck)


def test_a_card_with_the_longest_abilities_and_attacks_loses_nothing():
    start = check("Game: Dark Age\nFaction: Outcast\nBrute")
    spec, entries = start.catalogue.game.cards, sorted(start.catalogue.entries.values(), key=lambda e: -len(e.text))
    abilities, keywords = ([e.name for e in entries if e.list == name][:30] for name in (spec.abilities, spec.keywords))
    attacks = tuple(Attack(f"Saw {n}", (("PW", "4x2"),), tuple(keywords)) for n in range(5))
    report = reevaluate(
        start, replace(start.roster, cards=(Card("Brute", 70, None, tuple(abilities), attacks=attacks),))
    )
    for pdf in (cards(report), sheet(report)):
        assert_all_there(report, pdf)
    assert_inside_the_cards(cards(report))


@pytest.mark.parametrize(("paper", "page"), [("a4", (210, 297)), ("letter", (215.9, 279.4))])
@pytest.mark.parametrize(("size", "card", "grid"), [("poker", (63, 88), 3), ("tarot", (70, 120), 2)])
def test_the_size_of_cards_and_paper(paper, page, size, card, grid):
    first = cards(check(worked_list("warband: Legion")), paper=paper, size=size).pages[0]
    assert (first.mediabox.width / MM, first.mediabox.height / MM) == pytest.approx(page, abs=0.01)
    for lines, side in zip(cut_lines(first), card, strict=True):
        assert [(b - a) / MM for a, b in zip(lines, lines[1:], strict=False)] == pytest.approx([side] * grid, abs=0.01)


def test_one_card_per_kind_or_per_model():
    report = check(LEGION + "Sergeant: Bolt Rifle\n3x Private: Bolt Rifle")
    assert words(cards(report)).count("Soldier") == 1
    assert words(cards(report, each="model")).count("Soldier") == 3
    squads = check("Game: Starship Troopers\nFaction: Bugs\n3x Warrior Bug Unit")
    assert words(cards(squads)).count("5xWarriorBug") == 1 and "3xWarriorBugUnit" in words(cards(squads))


@pytest.mark.parametrize("make", [cards, sheet])
def test_a_players_text_prints_as_typed(make):
    name = "Zoë Łukasz Ωμέγα Дима \"q\" 's' #let $x$ <a> *b* _c_ @d \\ -- // [e] `f`"
    report = check(LEGION + f"Name: {name}\nSergeant: Bolt Rifle")
    assert squashed(name) in words(make(report))
    assert fonts.unprintable(build_sheet(report)) == []


def test_a_character_that_no_font_has_is_named():
    assert fonts.unprintable(build_sheet(check(LEGION + "Name: Zoë \U0010fffd"))) == ["\U0010fffd"]


def test_the_sheet_numbers_its_pages_tells_every_problem_and_splits_no_soldier():
    report = check(LEGION + "\n".join(f'Chaplain "No{n}": Power Saber' for n in range(25)))
    pdf = sheet(report, rules="no")
    assert all(squashed(problem.message) in words(pdf) for problem in report.problems)
    assert len(pdf.pages) > 1
    for number, page in enumerate(pdf.pages, 1):
        text = squashed(page.extract_text())
        assert f"Page{number}of{len(pdf.pages)}" in text
        assert text.count("Chaplain“No") == text.count("Thrive")


def test_the_sheet_can_leave_out_rule_texts_and_costs():
    report = check(LEGION + "Sergeant: Flamethrower")
    assert "3UC" in words(sheet(report)) and "Onceaturn" in words(sheet(report))
    assert "UC" not in words(sheet(report, costs="no")) and "[3]" not in words(sheet(report, costs="no"))
    assert "Onceaturn" not in words(sheet(report, rules="no"))


def test_a_casters_whole_list_is_printed_to_tick():
    report = check(
        "Game: Dark Age\nFaction: Dragyri\nOptions: Ice Caste\nCard: Blizzard | abilities Psychogenic Invoker\nBlizzard"
    )
    text = words(sheet(report))
    assert (
        all(name in text for name in ("IcePatch", "ObscuringFog", "GlacialSpike", "IceWall")) and "Tornado" not in text
    )


def test_picks_that_are_left_in_the_2017_edition_are_printed_to_tick():
    report = check("Game: Dark Age 2017\nFaction: Dragyri\nOptions: Air\nYovanka: Wind Wall")
    pick = build_sheet(report).units[0].picks[0]
    assert pick.name == "Psychogenics (up to 2)"
    # Seven of Air and one of the Dragyri, less her own.
    assert [len(option.lines) for option in pick.options] == [1] * 7
    assert "SummonAetherElemental" in words(sheet(report))


def test_a_large_pdf_is_made_in_pieces_and_loses_no_model():
    report = check(LEGION + "".join(f'Corporal "No{n}x": Bolt Rifle\n' for n in range(200)))
    printed = Printed(build_sheet(report))
    for pdf in (sheets_pdf([printed], Options()), cards_pdf(printed, Options())):
        words = "".join(page.extract_text() for page in PdfReader(io.BytesIO(pdf)).pages)
        assert all(f"No{n}x" in words for n in range(200)) and words.count("Bolt Rifle") == 200


def parts_of(text, title, **options):
    return next(
        card["parts"] for card in deck(Printed(build_sheet(check(text))), Options(**options)) if card["title"] == title
    )


def boxes(parts, head=""):
    return [row for part in parts if part["kind"] == "health" and part["head"] == head for row in part["rows"]]


def test_every_model_has_its_own_boxes():
    parts = parts_of(LEGION + "3x Corporal: Bolt Rifle, Frag Grenade", "3x Corporal")
    assert (boxes(parts), boxes(parts, "Frag Grenade")) == ([10, 10, 10], [3])
    assert not any(part.get("boxes") for part in parts)
    bugs = "Game: Starship Troopers\nFaction: Bugs\n3x Warrior Bug Unit\n  10x Warrior Bug"
    assert boxes(parts_of(bugs, "3x Warrior Bug Unit")) == [10, 10, 10]
    assert "10x Warrior Bug" in str(parts_of(bugs, "Warrior Bug Unit 2", each="model"))


def test_a_model_that_arrives_in_play_has_a_card():
    mother = next(e for e in library()["star-breach"].factions["the-hive"].fielded if e.name == "Brood Mother")
    parts = parts_of(f"Game: Star Breach\nFaction: The Hive\n{mother.name}", "Drone Y")
    assert "Needle Gun" in [part["name"] for part in parts if part["kind"] == "weapon"]


def test_a_blank_dark_age_model_has_room_for_all_of_its_card():
    text = "Game: Dark Age\nFaction: Brood\n2x Grist"
    on_the_sheet = sheet_data(Printed(build_sheet(check(text))), Options())["blocks"][0]["parts"]
    for parts in (parts_of(text, "2x Grist"), on_the_sheet):
        rows = [[cell.label for cell in part["cells"]] for part in parts if part["kind"] == "weapon"]
        assert (
            boxes(parts, "Health (cross out the spare)") == [6, 6]
            and rows == [["AG", "#", "AS", "RF", "PW", "RN", "MAL"]] * 3
        )


def test_no_card_tells_a_rule_twice_and_the_rosters_lists_every_unit():
    cards = deck(Printed(build_sheet(check(worked_list("Company drop")))), Options())
    for card in cards:
        told = [
            (part["head"].split(" [")[0], part["body"])
            for part in card["parts"]
            if part["kind"] == "text" and part["head"]
        ]
        assert len(set(told)) == len(told), card["title"]
    assert "2x Power Suit Squad" in str(cards[0]["parts"]) and "Slingshot" in str(cards[0]["parts"])


def faces(report):
    """The lines on each card."""
    return [page.extract_text().splitlines() for page in cards(report, paper="card").pages]


def test_a_table_that_runs_on_has_its_headings_and_no_card_is_nearly_empty():
    start = check("Game: Dark Age\nFaction: Outcast\nBrute")
    for count in range(15, 26):
        attacks = tuple(Attack(f"Saw{n}", (("PW", "4x2"),)) for n in range(count))
        report = reevaluate(start, replace(start.roster, cards=(Card("Brute", 70, None, (), attacks=attacks),)))
        with_saws = [lines for lines in faces(report) if any(line.startswith("Saw") for line in lines)]
        assert all(any(line.startswith("Weapon") for line in lines) and len(lines) > 7 for lines in with_saws)
    assert len(with_saws) == 2


def test_backs_lie_behind_their_fronts():
    front, back = cards(check(LEGION + "Sergeant: Bolt Rifle\nScout\nMedic"), backs="yes").pages
    across, down = cut_lines(front)

    def cell(x, y):
        return sum(x > line for line in across), sum(y > line for line in down)

    fronts = {cell(x, y) for x, y, _, _ in spans(front)}
    behind = {cell(back.mediabox.width - x, y) for x, y, _, text in spans(back) if "Legion" in text}
    assert behind == fronts and len(fronts) == 4
    assert across[0] == pytest.approx(front.mediabox.width - across[-1], abs=0.01)


def test_typst_is_given_only_files_since_a_source_in_bytes_is_never_freed(monkeypatch):
    sources, compile_ = [], typst.compile
    monkeypatch.setattr(typst, "compile", lambda source, **given: sources.append(source) or compile_(source, **given))
    sheet = build_sheet(check(LEGION + "Name: Zoë\nSergeant"))
    sheets_pdf([Printed(sheet)], Options())
    unprintable(sheet)
    assert {Path(source).name for source in sources} == {"sheet.typ", "empty.typ", "glyphs.typ"}


@pytest.mark.parametrize("lines", range(0, 40, 4))
def test_a_squads_heading_is_never_alone_at_the_end_of_a_page(lines):
    army = check("Game: Starship Troopers\nFaction: Mobile Infantry\nPower Suit Platoon\n" + "  Power Suit Squad\n" * 9)
    army = reevaluate(army, replace(army.roster, notes="A line\n" * lines))
    for page in sheet(army, rules="no").pages:
        assert all("Sergeant" in rest for rest in page.extract_text().split("Every model has")[1:])
