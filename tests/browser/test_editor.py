"""The text editor."""

from playwright.sync_api import expect
from workbench import SEVERAL


def test_an_error_is_underlined_and_takes_the_verdict_away(bench):
    bench.write('sudoku 4x4\n"😀": termo r1c1-r1c2\n', "No verdict")
    expect(bench.page.locator(".cm-lintRange-error")).to_have_text("termo")
    expect(bench.problems).to_contain_text("did you mean thermo?")
    bench.page.get_by_role("button", name="Line 2").click()
    bench.page.keyboard.type("thermo")
    bench.says("Several solutions")
    expect(bench.page.locator(".cm-lintRange")).to_have_count(0)


def test_words_are_coloured_by_their_part(bench):
    bench.write("sudoku 4x4 # small\na: cage r1c1-r1c2 total 3\nrule D(r3c3) > 1\n  and true\n", "Several solutions")
    parts = {"kind": ["sudoku", "cage"], "keyword": ["rule", "and", "true"], "comment": ["# small"], "string": ["a:"]}
    for part, words in parts.items():
        expect(bench.page.locator(f".word-{part}")).to_have_text(words)


def test_kinds_arguments_and_names_are_completed_with_their_meaning(bench):
    def complete(typed, word, meaning):
        bench.page.keyboard.type(typed)
        expect(bench.page.locator(".cm-completionLabel").first).to_have_text(word)
        bench.press("ArrowDown")
        expect(bench.page.locator(".cm-completionInfo")).to_contain_text(meaning)
        bench.press("Tab")

    bench.write("sudoku 4x4\n", "Several solutions")
    complete("sandwi", "sandwich", "between the two crusts")
    complete(" r1c1..r1c4 su", "sum", "required")
    bench.page.keyboard.type(" 5\n")
    complete("rule pri", "prime", "prime number")
    bench.page.keyboard.type("(D(r2c2))\nanti-knight\n")
    bench.has_text("sudoku 4x4\nsandwich r1c1..r1c4 sum 5\nrule prime(D(r2c2))\nanti-knight\n")


def test_the_clue_on_the_cursors_line_is_lit(bench):
    bench.write(f"{SEVERAL}thermo r1c1-r1c2\nrule D(r3c1) <\n  D(r3c3)", "Unique solution")
    lit = bench.page.locator("#board .lit").first
    expect(lit).to_have_attribute("data-clue", "2")
    bench.press("ArrowUp ArrowUp")
    expect(lit).to_have_attribute("data-clue", "1")
    bench.press("ArrowUp")
    expect(lit).to_have_count(0)
