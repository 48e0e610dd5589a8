"""The page for those with a small screen, no pointer or a screen reader."""

from pathlib import Path

from playwright.sync_api import expect
from workbench import SEVERAL

AXE = Path(__file__).parents[2] / "web/node_modules/axe-core/axe.min.js"

SERIOUS = """async () => (await axe.run()).violations
    .filter(({ impact }) => impact === "serious" || impact === "critical")
    .map(({ id, nodes }) => `${id}: ${nodes.map(({ target }) => target)}`)"""

# A stock Firefox cannot be told to prefer a scheme, so the page's own rules for the dark are switched on.
DARK = """() => {
    const rules = [...document.querySelector("link[rel=stylesheet]").sheet.cssRules];
    rules.find(rule => rule.conditionText?.includes("dark")).media.mediaText = "all";
    document.documentElement.style.colorScheme = "dark";
}"""


def test_axe_finds_nothing_serious(bench):
    page = bench.page
    page.evaluate(AXE.read_text() + "; 0")
    assert page.evaluate(SERIOUS) == []
    bench.write(f"{SEVERAL}# A clash.\nsandwich r1c1-r1c4 sum 0\ncage r1c1-r1c2 total 9", "No solution, with 1 warning")
    expect(page.locator("#fields input")).to_have_value("9")
    assert page.evaluate(SERIOUS) == []
    page.evaluate(DARK)
    assert page.evaluate(SERIOUS) == []
    for opener, opened in [("#open", "#puzzles"), ("#show-help", "#help"), ("#share", "#sharing")]:
        page.click(opener)
        expect(page.locator(opened)).to_be_visible()
        assert page.evaluate(SERIOUS) == [], opened
        bench.press("Escape")


def test_there_are_few_tab_stops_and_each_shows_the_focus(bench):
    is_marked = """() => {
        const focused = document.activeElement;
        const marked = focused.matches(".cm-content") ? "#case" : "label:has(:focus), :focus";
        const style = getComputedStyle(document.querySelector(marked));
        return style.outlineStyle !== "none" || style.boxShadow !== "none";
    }"""
    bench.page.focus("#name")
    for _ in range(12):
        bench.press("Tab")
        assert bench.page.evaluate(is_marked)
        if bench.page.evaluate("document.activeElement.id") == "findings":
            return
    raise AssertionError("the last part of the page is more than 12 tab stops from the first")


def test_the_verdict_stays_in_sight_in_a_narrow_window(bench):
    page = bench.page
    page.set_viewport_size({"width": 360, "height": 640})
    expect(page.locator("#board svg")).to_be_in_viewport(ratio=0.99)
    page.locator("#case").scroll_into_view_if_needed()
    bench.write(SEVERAL, "Several solutions")
    expect(page.locator("#verdict")).to_be_in_viewport(ratio=0.99)
    assert page.evaluate("scrollY > 0 && document.documentElement.scrollWidth <= 360")
