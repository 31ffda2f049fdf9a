"""What every page must be at 320 pixels."""

from axe_playwright_python.sync_playwright import Axe

WCAG = {"runOnly": ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa"], "resultTypes": ["violations"]}
SMALL_TARGETS = """() =>
    [...document.querySelectorAll('button, .button, summary, select, .tabs a, .slot a, .ticks label, header.site a')]
    .filter(control => control.checkVisibility() && control.ariaHidden !== 'true')
    .filter(control => { const box = control.getBoundingClientRect(); return Math.min(box.width, box.height) < 43.5 })
    .map(control => control.outerHTML.slice(0, 120))"""


def assert_usable(page):
    page.evaluate("document.querySelectorAll('details').forEach(fold => fold.open = true)")
    results = Axe().run(page, options=WCAG)
    assert results.violations_count == 0, f"{page.url}\n{results.generate_report()}"
    assert page.evaluate("document.documentElement.scrollWidth") <= 320, page.url
    assert page.evaluate(SMALL_TARGETS) == [], page.url
