"""What an organiser does at the desk."""

from playwright.sync_api import expect


def pair(desk, number):
    desk.get_by_role("link", name="Rounds", exact=True).click()
    desk.get_by_role("button", name=f"Pair round {number}").dblclick()
    expect(desk.locator("#results h2")).to_contain_text(f"Round {number}")
    tables = [row.locator("label span").all_text_contents() for row in desk.locator(".result:has(label)").all()]
    return tables, desk.locator(".result > span").all_text_contents()


def type_results(desk, scores):
    for name, score in scores.items():
        desk.get_by_label(name, exact=True).fill(str(score))
    with desk.expect_navigation():
        desk.get_by_role("button", name="Save the results").click()
