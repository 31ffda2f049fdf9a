"""With the browser's text at 200%, on a phone."""

from tests.browser.steps import slot, unit, view
from tests.helpers import LEGION, worked_list

# Each fault of the page as it stands. What is in a box that scrolls sideways may be wider than the screen.
FAULTS = r"""() => {
  const faults = [];
  const scrolls = (one) => one && (getComputedStyle(one).overflowX === "auto" || scrolls(one.parentElement));
  if (document.documentElement.scrollWidth > innerWidth) faults.push("The page scrolls sideways.");
  const texts = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
  while (texts.nextNode()) {
    const [text, holder] = [texts.currentNode, texts.currentNode.parentElement];
    if (!holder.checkVisibility() || holder.closest(".unseen, .skip, option, textarea, code")) continue;
    for (const word of text.data.matchAll(/[\p{L}\d]{2,12}(?![\p{L}\d])/gu)) {
      const range = new Range();
      range.setStart(text, word.index);
      range.setEnd(text, word.index + word[0].length);
      const boxes = [...range.getClientRects()].filter((box) => box.width);
      const isWhole = /[^\p{L}\d]|^$/u.test(text.data[word.index - 1] ?? "");
      if (isWhole && boxes.length > 1) faults.push(`“${word[0]}” is broken.`);
      if (boxes[0]?.right > innerWidth + 1 && !scrolls(holder)) faults.push(`“${word[0]}” is off the screen.`);
    }
  }
  const tight = ".tabs a, .views button, .state > *, .spent p, h1:not(.unseen), .life button";
  for (const one of document.querySelectorAll(tight)) {
    if (one.checkVisibility() && one.scrollWidth > one.clientWidth + 1) faults.push(`“${one.textContent}” is cut off.`);
  }
  for (const tab of document.querySelectorAll(".tabs a")) {
    const words = new Range();
    words.selectNodeContents(tab);
    const room = tab.offsetWidth - words.getBoundingClientRect().width;
    if (room < 12) faults.push(`“${tab.textContent}” runs into the next.`);
  }
  return [...new Set(faults)];
}"""


def test_words_stay_whole_and_nothing_is_cut_off(phone, stored):
    phone.context.new_cdp_session(phone).send("Page.setFontSizes", {"fontSizes": {"standard": 32, "fixed": 26}})
    warband = stored(LEGION + "Sergeant: Flamethrower, Jetpack, Jetpak\n3x Private: Bolt Rifle\nSupport Mech")
    army, faults = stored(worked_list("Squad-wide prices")), {}

    def look(name):
        faults[name] = phone.evaluate(FAULTS)

    for made, name in ((army, "Cap Troopers"), (warband, "Sergeant")):
        phone.goto(made["edit_url"])
        phone.wait_for_url("**/edit/")
        phone.evaluate("document.querySelectorAll('details').forEach(fold => fold.open = true)")
        look(f"the editor of {name}")
    assert phone.evaluate("getComputedStyle(document.body).fontSize") == "32px"
    slot(unit(phone, "Sergeant"), "Primary weapon").click()
    phone.locator("#choices").wait_for()
    look("a picker")
    home = warband["share_url"]
    pages = [home + view for view in ("", "sheet/", "cards/", "edit/links/", "edit/history/", "battles/")]
    pages += [army["share_url"], army["share_url"] + "play/", "/", "/rosters/", "/games/star-breach/", "/events/"]
    pages += ["/games/starship-troopers/factions/arachnids/", "/help/building/", "/cards/dark-age/card/", "/rulesets/"]
    for address in [*pages, f"{home}play/"]:
        phone.goto(address)
        look(address)
    for tab in ("Turn", "Score", "Rules"):
        view(phone, tab)
        look(tab)
    assert {name: found for name, found in faults.items() if found} == {}
