"""Setting on the board."""

import re

from playwright.sync_api import expect
from workbench import SEVERAL

BLANK = "sudoku 4x4\n"


def test_undo_and_redo_go_one_step_at_a_time(bench):
    bench.write(BLANK, "Several solutions")
    bench.drag("r1c1")
    bench.press("1 ArrowRight 2 ArrowRight 3")
    steps = [
        ("Control+z", "r1c1=1 r1c2=2"),
        ("Control+Shift+z", "r1c1=1 r1c2=2 r1c3=3"),
        ("Control+z Control+z 4", "r1c1=1 r1c3=4"),
    ]
    for keys, givens in steps:
        bench.press(keys)
        bench.has_text(f"{BLANK}givens {givens}\n")
    bench.page.focus(".cm-content")
    bench.press("Control+z")
    bench.has_text(f"{BLANK}givens r1c1=1\n")


def test_undo_takes_back_all_that_a_rule_wrote_and_not_the_search(bench):
    bench.write(BLANK, "Several solutions")
    bench.choose("white dot")
    bench.drag("r1c1", "r1c3")
    bench.has_text(f"{BLANK}kropki r1c1-r1c2 white\nkropki r1c2-r1c3 white\n")
    bench.page.focus("#search")
    bench.press("Control+z")
    bench.has_text(BLANK)
    expect(bench.page.locator("#search")).to_have_value("white dot")


def test_commas_comments_and_long_rules_survive_edits(bench):
    text = "Prose.\n\n```rules\nsudoku 4x4\ngivens r1c1=1, r1c2=2 # two\nrule D(r4c4) > 1 # why\n  and true\n%s```\n"
    bench.write(text % "", "Several solutions")
    bench.drag("r1c1")
    bench.press("Delete")
    bench.drag("r3c3", "r3c2", "r4c2")
    bench.choose("arrow")
    bench.has_text(text.replace("r1c1=1, ", "") % "arrow r3c2-r4c2 bulb r3c3\n")


def test_two_figures_make_one_given_on_a_large_board(bench):
    bench.write("sudoku 10x10\n", "Several solutions")
    bench.drag("r1c1")
    bench.press("1 0")
    bench.has_line("givens r1c1=10")


def test_a_new_clue_awaits_its_number_and_a_drawn_one_can_be_changed_or_deleted(bench):
    bench.write(SEVERAL, "Several solutions")
    bench.drag("r1c1", "r1c2")
    bench.choose("killer")
    expect(bench.findings).to_contain_text("make it unique: 3 5")
    bench.press("5 Enter")
    bench.has_line("cage r1c1-r1c2 total 5")
    bench.says("Unique solution")
    bench.is_drawn()

    bench.drag("r4c4")
    bench.click("text[data-clue]")
    bench.press("1 2")
    bench.has_line("cage r1c1-r1c2 total 12")
    bench.says("No solution")
    bench.is_drawn()
    bench.click("text[data-clue]")
    bench.press("Delete")
    bench.has_text(SEVERAL)


def test_a_digit_on_a_line_is_a_given(bench):
    bench.write(f"{BLANK}whispers r1c1..r1c3 gap 2\n", "Several solutions")
    bench.drag("r1c2")
    expect(bench.page.locator("#selection")).to_have_text("whispers, line 2")
    bench.press("4")
    bench.has_line("givens r1c2=4")
    bench.press("Delete")
    bench.has_text(f"{BLANK}whispers r1c1..r1c3 gap 2\n")


def test_the_margin_makes_outside_clues(bench):
    bench.write(BLANK, "Several solutions")
    bench.click("[data-margin=r5c2]")
    bench.page.get_by_role("button", name="X-sum ↑").click()
    bench.press("6")
    bench.has_line("x-sum r4c2-r3c2-r2c2-r1c2 sum 6")
    bench.click("[data-margin=r0c1]")
    bench.page.get_by_role("button", name="little killer ↘").click()
    bench.has_line("little-killer r1c2-r2c3-r3c4 sum ?")


def test_rules_are_found_by_the_words_that_setters_use(bench):
    wanted = {
        "thermometer": "thermometer",
        "Thermos": "thermometer",
        "antiknight": "anti knight",
        "x-sums": "X-sum",
        "black dot": "black dot",
        "kropki black": "black dot",
        "killer": "killer cage",
        "little killer": "little killer",
        "german whisper": "German whispers",
        "renban line": "renban",
        "nonconsecutive": "non-consecutive",
        "fortress": "maximum cell, or fortress",
        "skyscrapers": "skyscraper",
        "odd": "odd cells",
    }
    for words, title in wanted.items():
        bench.page.fill("#search", words)
        expect(bench.page.locator("#kinds [aria-selected] b")).to_have_text(title)
    bench.write(BLANK, "Several solutions")
    bench.drag("r1c1", "r1c2")
    bench.choose("black dot")
    bench.has_line("kropki r1c1-r1c2 black")


def test_a_rule_writes_a_valid_line_or_says_what_it_needs(bench):
    """tests/editing.rs tries every rule."""
    bench.write(BLANK, "Several solutions")
    bench.drag("r1c1", "r1c2")
    bench.choose("magic square")
    expect(bench.message).to_contain_text("nine cells")
    bench.page.keyboard.down("Shift")
    bench.drag("r3c1", "r3c2")
    bench.page.keyboard.up("Shift")
    bench.page.fill("#search", "equal")
    bench.page.locator("#kinds li", has_text="equal sums").click()
    bench.drag("r2c2", "r2c3", "r3c3", "r3c2")
    bench.choose("quadruple")
    bench.page.keyboard.type("1 4")
    bench.has_text(f"{BLANK}equal-sums groups [r1c1-r1c2, r3c1-r3c2]\nquadruple r2c2-r2c3-r3c3-r3c2 digits [1, 4]\n")
    bench.says("Several solutions")


def test_the_keyboard_alone_makes_diagonals_branches_and_scattered_cells(bench):
    def rule(words):
        bench.page.keyboard.type(words)
        bench.press("Enter")
        expect(bench.page.locator("#selection")).to_have_text(re.compile(r", line \d$"))

    bench.write(BLANK, "Several solutions")
    bench.press("Shift+Tab Shift+Tab Shift+Tab Shift+Tab")
    expect(bench.page.locator("#board")).to_be_focused()
    expect(bench.page.locator("#board .cursor")).to_be_visible()
    bench.press("Shift+PageDown Shift+PageUp")
    rule("renban")
    bench.press("Shift+ArrowDown Shift+ArrowDown Control+ArrowUp Shift+Space Shift+ArrowRight")
    rule("branched")
    bench.press("Space Control+End Control+End Space")
    rule("clone")
    lines = ["renban r1c1-r2c2-r1c3", "branched-thermo edges [r1c3-r2c3, r2c3-r3c3, r2c3-r2c4]"]
    bench.has_text("\n".join([BLANK.strip(), *lines, "clone r2c4-r4c2", ""]))
    bench.press("Escape Enter Delete")
    bench.has_text("\n".join([BLANK.strip(), *lines, ""]))


def test_a_loop_keeps_its_last_step_and_a_quadruple_its_digits(bench):
    bench.write(BLANK, "Several solutions")
    bench.drag("r1c1", "r1c2", "r2c2", "r2c1", "r1c1")
    bench.choose("parity line")
    bench.has_line("parity r1c1-r1c2-r2c2-r2c1 loop true")
    bench.drag("r3c3", "r3c4", "r4c4", "r4c3")
    bench.choose("quadruple")
    for key in ["1", "2", "3", "Erase"]:
        bench.page.locator("#keypad").get_by_role("button", name=key).click()
        bench.has_line(f"quadruple r3c3-r3c4-r4c4-r4c3 digits [{', '.join('123'[: int(key) if key.isdigit() else 2])}]")


def test_a_clue_that_has_moved_is_not_mistaken_for_another(bench, new_tab):
    lines = [f"thermo r{row}c1-r{row}c2\n" for row in (1, 2, 3)]
    bench.write(BLANK + "".join(lines), "Several solutions")
    bench.drag("r2c1")
    other = new_tab()
    other.write(BLANK + "".join(lines[1:]), "Several solutions")
    bench.has_text(BLANK + "".join(lines[1:]))
    bench.page.bring_to_front()
    bench.press("Delete 1")
    bench.has_text(BLANK + "".join(lines[1:]) + "givens r2c1=1\n")
