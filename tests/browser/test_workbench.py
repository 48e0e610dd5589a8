"""The workbench, as a setter uses it."""

import re
import subprocess
import zipfile

import pytest
from playwright.sync_api import expect

# The four blank cells can swap their 1s and 3s.
SEVERAL = "sudoku 4x4\ngivens .2.4 .4.2 2143 4321\n"
MARKUP = "<img src=x onerror=alert(1)></text><script>alert(2)</script>"


def titled(title):
    return f'---\ntitle: "{title}"\n---\n{SEVERAL}'


def link_of(binary, text):
    return subprocess.check_output([binary, "convert", "-", "--to", "fpuzzles"], input=text, text=True).strip()


def paste(page, target, text):
    page.evaluate("text => navigator.clipboard.writeText(text)", text)
    page.click(target)
    page.keyboard.press("ControlOrMeta+V")


def drag(page, *cells):
    page.wait_for_selector("#save-picture:enabled, #board.stale", state="attached")
    for place, cell in enumerate(cells):
        box = page.locator(f"[data-cell={cell}]").first.bounding_box()
        page.mouse.move(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2, steps=6)
        if place == 0:
            page.mouse.down()
    page.mouse.up()


def choose(page, rule):
    page.fill("#search", rule.split()[0])
    page.locator("#kinds").get_by_role("button", name=rule, exact=True).click()


def verdict(page, words):
    expect(page.locator("#verdict")).to_have_text(words)


def write(page, text, words):
    page.fill("#text", text)
    verdict(page, words)


def holds(page, text):
    expect(page.locator("#text")).to_have_value(re.compile(re.escape(text)))


def test_a_pasted_link_is_made_unique_and_then_broken(page, binary):
    paste(page, "#link", link_of(binary, titled("Swap")))
    verdict(page, "Several solutions")
    holds(page, "sudoku 4x4")
    expect(page.locator("#board .candidate")).to_have_text(["1", "3"] * 4)

    drag(page, "r1c1", "r1c2")
    choose(page, "thermo")
    holds(page, "\nthermo r1c1-r1c2\n")
    verdict(page, "Unique solution")

    drag(page, "r1c1", "r2c2")
    choose(page, "kropki white")
    holds(page, "\nkropki r1c1-r2c2 white\n")
    verdict(page, "No solution")
    page.click("#conflict")
    expect(page.locator("#findings")).to_contain_text("cannot all hold")
    clues = page.locator("mark.found", has_text="-")
    expect(clues).to_have_text(["thermo r1c1-r1c2", "kropki r1c1-r2c2 white"])
    expect(page.locator("#board text.marked")).to_have_text(["thermo", "kropki: white"])
    assert page.locator("#board path.marked").count() >= 4


def test_markup_in_a_puzzle_stays_text(page, binary):
    page.fill("#text", "")
    paste(page, "#text", link_of(binary, titled(MARKUP)))
    expect(page).to_have_title(f"{MARKUP} · clausoku")
    expect(page.locator("#board svg")).to_have_attribute("aria-label", MARKUP)
    expect(page.locator("#board text", has_text="<img src=x")).to_have_count(1)
    write(page, f'sudoku 4x4\n"{MARKUP}": cage r1c1-r1c2 total 9\n', "No solution")
    expect(page.locator("#findings")).to_contain_text(MARKUP)
    write(page, f'sudoku 4x4\n"{MARKUP}": anti-king\n"{MARKUP}": anti-knight\n', "No verdict")
    expect(page.locator("#problems")).to_contain_text(MARKUP)
    expect(page.locator("body img, body script")).to_have_count(0)


def test_an_error_is_underlined_and_takes_the_verdict_away(page):
    write(page, 'sudoku 4x4\n"😀": termo r1c1-r1c2\n', "No verdict")
    expect(page.locator("mark.error")).to_have_text("termo")
    page.get_by_text("did you mean `thermo`").click()
    page.keyboard.type("thermo")
    verdict(page, "Several solutions")
    expect(page.locator("mark")).to_have_count(0)


def test_a_picture_of_an_earlier_text_is_faded_and_cannot_be_saved_or_drawn_on(page):
    write(page, "sudoku 6x6\nthermo r1c1-", "No verdict")
    expect(page.locator("#board.stale")).to_have_count(1)
    expect(page.locator("#save-picture")).to_be_disabled()
    drag(page, "r1c1")
    page.keyboard.press("1")
    expect(page.locator("#selection")).to_have_text("Mend the text first.")


def test_doubts_stay_beside_the_verdict_and_a_pasted_scrap_replaces_nothing(page):
    text = f'---\nwarnings: [a lost rule]\nsolution: "1234341221434321"\n---\n{SEVERAL}givens r1c1=3\n'
    write(page, text, "Unique solution, with 2 warnings")
    paste(page, "[data-cell=r1c1]", "thermo r1c1-r1c2")
    expect(page.locator("#findings")).to_contain_text("Cannot open this")
    expect(page.locator("#problems li")).to_contain_text(["a lost rule", "The stored solution is no solution"])
    expect(page.locator("#text")).to_have_value(text)


def test_a_warning_shows_even_without_a_verdict(page):
    slip = f"{SEVERAL}sandwich r1c1-r1c4 sum 0\n"
    write(page, slip, re.compile("with 1 warning$"))
    write(page, f"{slip}full-rank r2c1..r2c4 rank 99\n", "No verdict, with 1 warning")
    expect(page.locator("#problems li")).to_contain_text(["jumps from r1c1 to r1c4", "needs cells"])
    write(page, SEVERAL, "Several solutions")
    expect(page.locator("#problems li")).to_have_count(0)


def test_work_survives_a_reload_and_another_tab(page, address):
    write(page, SEVERAL, "Several solutions")
    other = page.context.new_page()
    other.goto(address)
    holds(other, SEVERAL)
    write(other, "sudoku 6x6", "Several solutions")
    page.reload()
    holds(page, SEVERAL)
    verdict(page, "Several solutions")


def test_an_edit_cancels_the_query_that_is_running(page):
    held = []
    page.route("**/api/unique", lambda route: held.append(route), times=1)
    with page.expect_request("**/api/unique") as slow:
        write(page, "sudoku 9x9", "Solving…")
    with page.expect_event("requestfailed", lambda request: request == slow.value):
        write(page, SEVERAL, "Several solutions")


def test_lines_go_inside_the_fence_and_a_question_mark_awaits_its_number(page):
    write(page, f"Prose.\n\n```rules\n{SEVERAL}```\nMore prose.\n", "Several solutions")
    drag(page, "r1c1", "r1c2")
    choose(page, "cage total ?")
    expect(page.locator("#findings")).to_contain_text("make it unique: 3 5")
    page.keyboard.type("5")
    verdict(page, "Unique solution")
    drag(page, "r3c3", "r3c2", "r4c2")
    choose(page, "arrow")
    holds(page, "cage r1c1-r1c2 total 5\narrow r3c2-r4c2 bulb r3c3\n```\nMore prose.")
    verdict(page, "Unique solution")


def header(givens):
    return f"---\ngivens: {givens}\n---\nsudoku 4x4\n"


PROSE = "```text\ngivens r1c1=1\n```\n```rules\nsudoku 4x4\n%s```\n<!--\n```rules\n```\n-->\n"
FORMULA = "sudoku 4x4\nrule D(r4c4) > 1\n  and D(r4c3) > 1\n%s# The end.\n"


@pytest.mark.parametrize(
    ("before", "keys", "after"),
    [
        ("sudoku 4x4", "1 ArrowRight 2 4", "sudoku 4x4\ngivens r1c1=1 r1c2=4\n"),
        ("sudoku 4x4\ngivens r1c1=1 r1c2=4\n", "Shift+ArrowRight Delete", "sudoku 4x4\n"),
        ("sudoku 4x4\ngivens 12.. .... .... ....\n", "3 ArrowRight Delete", "sudoku 4x4\ngivens 3... .... .... ....\n"),
        ("sudoku 10x10\n", "1 0", "sudoku 10x10\ngivens r1c1=10\n"),
        (header('"r1c2=3 r1c1=1"'), "Delete", header('"r1c2=3"')),
        (header("[{cell: r1c1, digit: 3}]"), "2", header("[{cell: r1c1, digit: 2}]")),
        (PROSE % "", "2", PROSE % "givens r1c1=2\n"),
        (FORMULA % "", "2", FORMULA % "givens r1c1=2\n"),
    ],
)
def test_digits_are_typed_on_the_board(page, before, keys, after):
    write(page, before, re.compile("Several solutions"))
    drag(page, "r1c1")
    for key in keys.split():
        page.keyboard.press(key)
    expect(page.locator("#text")).to_have_value(after)


def test_one_undo_takes_back_all_that_a_rule_wrote(page):
    write(page, "sudoku 4x4\n", "Several solutions")
    expect(page.locator("[data-cell]")).to_have_count(16)
    drag(page, "r1c1", "r1c3")
    choose(page, "kropki white")
    holds(page, "kropki r1c1-r1c2 white\nkropki r1c2-r1c3 white\n")
    page.focus("#text")
    page.keyboard.press("ControlOrMeta+Z")
    expect(page.locator("#text")).to_have_value("sudoku 4x4\n")


def test_a_dropped_file_opens_and_one_that_is_no_puzzle_changes_nothing(page):
    def drop(content):
        script = """bytes => {
            const dataTransfer = new DataTransfer();
            dataTransfer.items.add(new File([new Uint8Array(bytes)], "dropped"));
            document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true }));
        }"""
        page.evaluate(script, list(content))

    drop(("# Café\r\n" + SEVERAL).encode("utf-16"))
    verdict(page, "Several solutions")
    drop(b"A shopping list!")
    expect(page.locator("#findings")).to_contain_text("Cannot open this")
    expect(page.locator("#text")).to_have_value("# Café\n" + SEVERAL)


def test_the_buttons_count_trim_hint_and_download(page, binary, tmp_path):
    def download(button):
        with page.expect_download() as started:
            page.click(button)
        return started.value.path()

    findings = page.locator("#findings")
    write(page, SEVERAL, "Several solutions")
    page.click("#count")
    expect(findings).to_have_text("Exactly 2 solutions.")
    page.get_by_label("Solutions").check()
    expect(page.locator("#board .differs")).to_have_count(2)

    text = SEVERAL + "thermo r1c1-r1c2\nthermo r2c3-r2c4\n"
    write(page, text, "Unique solution")
    page.click("#redundant")
    expect(findings).to_contain_text("Line 4: thermo r2c3-r2c4")
    for number in (1, 2):
        page.click("#hint")
        expect(findings).to_contain_text(re.compile(rf"^{number}\. .* => "))

    assert download("#save-text").read_text() == text
    assert download("#save-picture").read_text().startswith("<svg")
    assert "p cnf" in download("#save-dimacs").read_text()
    zipfile.ZipFile(download("#save-certificate")).extractall(tmp_path)
    subprocess.run([binary, "verify", "puzzle.rules", "certificate"], cwd=tmp_path, check=True)


def test_a_narrow_window_needs_no_sideways_scrolling(page):
    page.set_viewport_size({"width": 360, "height": 700})
    assert page.evaluate("document.documentElement.scrollWidth") <= 360
    expect(page.locator("#board svg")).to_be_in_viewport(ratio=1)
