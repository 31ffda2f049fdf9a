"""Takes the pictures of the help pages from the running site, so that they can be made again when it changes."""

import io
import shutil
import tempfile
from pathlib import Path

from PIL import Image, ImageDraw
from playwright.sync_api import Locator, Page, sync_playwright

from harness.server import Server

FOLDER = Path(__file__).parent.parent / "docs/images"
LEGION = "/games/star-breach/factions/legion-of-mankind/"
shots: dict[str, bytes] = {}  # They are written at the end, as the running site serves the old ones.


def shoot(page: Page, name: str, top: Locator | None = None) -> None:
    page.wait_for_load_state()
    if top:
        top.evaluate("element => scrollBy(0, element.getBoundingClientRect().top - 70)")
    page.wait_for_timeout(400)
    shots[name] = page.screenshot()


def tap(page: Page, name: str, at: int = 0) -> None:
    page.get_by_role("button", name=name).or_(page.get_by_role("link", name=name)).nth(at).click()
    page.wait_for_load_state()


def use_starter(page: Page, faction: str, at: int) -> str:
    page.goto(faction)
    tap(page, "Use this list", at)
    page.wait_for_url("**/edit/")
    return page.url.removesuffix("edit/")


def of_lists(page: Page) -> list[str]:
    page.goto(LEGION)
    shoot(page, "starters", page.get_by_role("button", name="Start an empty list"))
    rival = use_starter(page, "/games/star-breach/factions/coven-empire/", 1)
    roster = use_starter(page, LEGION, 1)
    page.locator(".unit .name b").first.click()
    shoot(page, "editor")
    page.locator(".unit .stats small", has_text="I").first.click()
    shoot(page, "meaning")
    page.locator(".unit .name b").first.click()
    page.locator(".stepper button").last.click()
    shoot(page, "problem", page.locator("#findings").filter(has=page.locator(".fix")))
    tap(page, "Undo")
    page.locator("#verdict .legal").wait_for()
    for view, name in (("edit/links/", "share"), ("cards/", "cards"), ("play/", "table")):
        page.goto(roster + view)
        shoot(page, name)
    page.goto(LEGION)
    tap(page, "Start an empty list")
    tap(page, "Finish my list")
    shoot(page, "finish", page.locator("#proposals"))
    page.goto(f"/matchup/?a={roster}&b={rival}")
    shoot(page, "odds", page.locator(".heat").first)
    page.goto(f"{roster}edit/folder/")
    page.get_by_label("The name of a new folder").fill("Club night")
    tap(page, "Make the folder")
    shoot(page, "my-rosters", page.get_by_role("search"))
    page.locator("html[data-offline]").wait_for()
    page.context.set_offline(True)
    page.goto(f"{roster}cards/")
    shoot(page, "no-signal")
    page.context.set_offline(False)
    page.goto(f"{roster}battles/")
    page.get_by_label("Scenario").select_option("open-battle")
    page.get_by_text("I have my opponent").click()
    page.get_by_label("a share link").fill(rival)
    tap(page, "Start the battle")
    tap(page, "Go to the table")
    page.locator(".views button").nth(1).click()
    for _ in range(10):
        page.locator(".at-hand [data-step='1']").first.click()
    page.locator(".views").get_by_text("Score").click()
    shoot(page, "score")
    return [roster, rival]


def of_own_things(page: Page) -> None:
    card, file = Image.new("RGB", (880, 400), "#d9cfb8"), io.BytesIO()
    ImageDraw.Draw(card).text((440, 200), "Your card", "black", anchor="mm", font_size=80)
    card.save(file, "PNG")
    page.goto("/cards/dark-age/card/")
    page.locator("#file-front").set_input_files({"name": "a.png", "mimeType": "image/png", "buffer": file.getvalue()})
    page.locator("#photos-shown img").wait_for()
    shoot(page, "card-form", page.locator(".card-photos"))
    page.goto("/collection/star-breach/legion-of-mankind/")
    shoot(page, "collection")
    page.goto("/rulesets/")
    page.get_by_label("Name", exact=True).fill("Tuesday club")
    tap(page, "Make the house rules")
    page.goto(f"{page.url}entry/legion-of-mankind/private")
    shoot(page, "house-rule", page.locator(".title"))
    page.goto("/rulesets/own-game/")
    for field, text in {"name": "Pond Wars", "factions": "Greens", "stats": "Hop", "weapon_stats": "Reach"}.items():
        page.locator(f"[name={field}]").fill(text)
    tap(page, "Go on to units and gear")
    page.get_by_label("Units 1: Name").fill("Bullfrog")
    for row, name in enumerate(("Reed", "Stilt"), 1):
        page.get_by_label(f"Weapons and gear {row}: Name").fill(name)
        page.get_by_label(f"Weapons and gear {row}: Reach").fill("2")
    tap(page, "Save and go on")
    tap(page, "Set options of Bullfrog")
    shoot(page, "own-unit", page.locator(".title"))


def make_event(page: Page, name: str, players: dict[str, str], campaign: str = "") -> None:
    page.get_by_label("Event name").fill(name)
    page.locator("[name=campaign]").select_option(campaign)
    tap(page, "Make the event")
    page.get_by_label("Paste a chat").fill("\n\n".join(f"{player}: {link}" for player, link in players.items()))
    tap(page, "Check the lists")
    tap(page, "Import the ticked")
    page.locator(".field-of-players li").first.wait_for()


def of_events(page: Page, rosters: list[str]) -> None:
    players = dict(zip(("Red", "Blue", "Green", "Gold"), rosters * 2, strict=True))
    page.goto("/clubs/")
    page.locator("[name=name]").fill("Tuesday club")
    page.get_by_label("Your name").fill("Red")
    tap(page, "Make the club")
    page.wait_for_url("**/clubs/*/")
    club = page.url
    tap(page, "Make a new event")
    make_event(page, "Spring clash", players)
    page.reload()
    shoot(page, "desk")
    tap(page, "Rounds")
    tap(page, "Pair round 1")
    shoot(page, "rounds", page.locator("#results"))
    page.goto(club)
    shoot(page, "club")
    page.goto("/events/")
    make_event(page, "The long war", players, "veterans")
    page.locator(".field-of-players a").first.click()
    tap(page, "Open their warband")
    shoot(page, "warband", page.locator(".title"))


def main() -> None:
    with (
        tempfile.TemporaryDirectory() as folder,
        Server(Path(folder), MUSTER_NETWORK_URL="https://muster.example.org") as server,
        sync_playwright() as playwright,
    ):
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        page = browser.new_page(viewport={"width": 360, "height": 600}, device_scale_factor=1.5, base_url=server.url)
        page.set_default_timeout(15_000)
        rosters = of_lists(page)
        of_own_things(page)
        of_events(page, rosters)
    for name, png in shots.items():
        Image.open(io.BytesIO(png)).save(FOLDER / f"{name}.webp", quality=60, method=6)


if __name__ == "__main__":
    main()
