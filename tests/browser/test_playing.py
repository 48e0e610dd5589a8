"""Hints, and solving on the board."""

import re

from playwright.sync_api import expect

PUZZLE = "sudoku 4x4\ncage r1c1-r1c2 total 4\nthermo r1c1..r4c1\nthermo r2c3-r2c4\nthermo r3c3-r4c3\n"


def test_a_hint_comes_in_stages_and_goes_back(bench):
    bench.write(PUZZLE, "Unique solution")
    struck = bench.page.locator("#board .eliminated")
    stages = [
        ("Next hint", r"^1\. Look at cage r1c1-r1c2 \(total 4\)\.", False),
        ("Why?", r"^1\. Cage .* can only be 1 and 3\.", False),
        ("And so?", r"^1\. Cage .*, so r1c1 and r1c2 are 1 or 3\..* => ", True),
        ("Next hint", r"^2\. Look at thermo", False),
        ("Back", r"^1\. Cage .*, so ", True),
    ]
    for button, words, shows_result in stages:
        bench.page.get_by_role("button", name=button, exact=True).click()
        expect(bench.findings).to_contain_text(re.compile(words))
        (expect(struck).not_to_have_count if shows_result else expect(struck).to_have_count)(0)


def test_a_solvers_digits_leave_the_text_alone_and_a_mistake_is_told_first(bench):
    page = bench.page
    bench.write(PUZZLE, "Unique solution")
    page.click("#play")
    expect(page.locator("#board .candidate")).to_have_count(64)
    for cell, digit in [("r1c1", "1"), ("r1c2", "3"), ("r1c3", "3")]:
        bench.drag(cell)
        bench.press(digit)
    page.click("#strike")
    bench.drag("r4c1")
    bench.press("4")
    page.click("#hint")
    expect(bench.findings).to_contain_text("No solution has this: r1c3 is 3; r4c1 is not 4.")

    page.get_by_role("button", name="Take it out").click()
    page.click("#hint")
    expect(bench.findings).to_contain_text(re.compile(r"^1\. Look at thermo"))
    bench.has_text(PUZZLE)
