"""What the page says of a text."""

import subprocess
import zipfile
from pathlib import Path

from hosts import binary
from playwright.sync_api import expect
from workbench import SEVERAL, converted

MARKUP = "<img src=x onerror=alert(1)></text><script>alert(2)</script>"

# It asks for the factors of a prime.
ENDLESS = """sudoku 4x4
rule exists a in [2, 10^9], b in [2, 10^9]: a * b = 99999999999999997
"""

# Keeps what would be saved, since a stock Firefox does not hand its downloads over.
DOWNLOAD = """id => new Promise(resolve => {
    const make = URL.createObjectURL;
    HTMLAnchorElement.prototype.click = () => {};
    URL.createObjectURL = blob => {
        URL.createObjectURL = make;
        blob.arrayBuffer().then(bytes => resolve([...new Uint8Array(bytes)]));
        return "";
    };
    document.getElementById(id).click();
})"""


def test_markup_in_a_puzzle_stays_text(bench):
    page = bench.page
    bench.paste(".cm-content", converted(f'---\ntitle: "{MARKUP}"\n---\n{SEVERAL}', "fpuzzles"))
    expect(page).to_have_title(f"{MARKUP} · clausoku")
    expect(page.locator("#board svg")).to_have_attribute("aria-label", MARKUP)
    bench.write(f'sudoku 4x4\n"{MARKUP}": cage r1c1-r1c2 total 9\n"[a](javascript:x)": rule true\n', "No solution")
    expect(bench.findings).to_contain_text(MARKUP)
    bench.drag("r1c1")
    expect(page.locator("#offers")).to_contain_text(MARKUP)
    expect(page.locator("#key")).to_contain_text("[a](javascript:x)")
    bench.write(f'sudoku 4x4\n"{MARKUP}": anti-king\n"{MARKUP}": anti-knight\n', "No verdict")
    expect(bench.problems).to_contain_text(MARKUP)
    expect(bench.saved().first).to_have_text(MARKUP)
    expect(page.locator("main img, dialog img, body script, main a")).to_have_count(0)


def test_a_picture_of_an_earlier_text_is_faded_and_cannot_be_saved_or_drawn_on(bench):
    bench.write("sudoku 6x6\nthermo r1c1-", "No verdict")
    expect(bench.page.locator("#board.stale")).to_have_count(1)
    expect(bench.page.locator("#save-picture")).to_be_disabled()
    bench.drag("r1c1")
    bench.press("1")
    expect(bench.message).to_contain_text("Mend line 2 first")


def test_warnings_stay_beside_any_verdict_until_the_text_changes(bench):
    text = f'---\nwarnings: [a lost rule]\nsolution: "1234341221434321"\n---\n{SEVERAL}givens r1c1=3\n'
    bench.write(text, "Unique solution, with 2 warnings")
    expect(bench.problems.locator("li")).to_contain_text(["The stored solution is no solution", "a lost rule"])
    bench.write(f"{SEVERAL}sandwich r1c1-r1c4 sum 0\nfull-rank r2c1..r2c4 rank 99\n", "No verdict, with 1 warning")
    expect(bench.problems.locator("li")).to_contain_text(["needs cells", "jumps from r1c1 to r1c4"])
    bench.write(SEVERAL, "Several solutions")
    expect(bench.problems.locator("li")).to_have_count(0)


def test_an_unread_rule_stops_the_verdict_until_the_setter_goes_on_without_it(bench):
    bench.write(f"---\nunread: [a script]\n---\n{SEVERAL}", "No verdict")
    bench.page.get_by_role("button", name="Go on without 1 unread rule").click()
    bench.says("Several solutions, with 1 warning")


def test_an_edit_cancels_the_query_that_is_running(bench):
    bench.write(ENDLESS, "Solving…")
    bench.page.evaluate("cancelled.length = 0")
    bench.write(SEVERAL, "Several solutions")
    bench.page.wait_for_function("() => cancelled.includes('unique')")
    expect(bench.page.locator("#board .candidate")).to_have_text(["1", "3"] * 4)


def test_integers_are_not_bound_by_the_width_of_an_address(bench):
    bench.write(f"{SEVERAL}rule exists n in [0, 10^10]: n = 3 * 10^9 * D(r1c1) and n > 2^32\n", "Unique solution")


def test_a_clash_shows_while_a_question_mark_is_open(bench):
    bench.write("sudoku 4x4\ngivens r1c1=4\ncage r3c1-r3c2 total ?\nthermo r1c1-r1c2\n", "No solution")
    expect(bench.findings).to_contain_text("These 2 cannot all hold")
    expect(bench.page.locator(".cm-lintRange-info")).to_have_text(["r1c1=4", "thermo r1c1-r1c2"])


def test_every_clue_is_drawn_even_where_its_kind_covers_the_board(bench):
    rows = [f"r{row}c1..r{row}c4" for row in range(1, 5)]
    cage = '{"rule": "cage", "args": {"cells": %s, "total": 10}}'
    lines = [f"region-count {row} cell {row[:4]}" for row in rows]
    lines += [f"any-of clues [{cage % row}, {cage % 'r1c1..r4c1'}]" for row in rows]
    lines += [f"same-digits groups [{row}, r1c2..r4c2]" for row in rows]
    bench.write("\n".join(["sudoku 4x4", *lines]), "No solution")
    drawn = "marks => [...new Set(marks.map(mark => Number(mark.dataset.clue)))]"
    assert sorted(bench.page.eval_on_selector_all("#board [data-clue]", drawn)) == list(range(1, 13))


def test_the_buttons_trim_and_export(bench, host, tmp_path):
    def download(name):
        return bytes(page.evaluate(DOWNLOAD, name))

    page = bench.page
    bench.write(SEVERAL, "Several solutions")
    page.get_by_label("Solutions").check()
    expect(page.locator("#board .differs")).to_have_count(2)

    text = SEVERAL + "thermo r1c1-r1c2\nthermo r2c3-r2c4\n"
    bench.write(text, "Unique solution")
    page.click("#redundant")
    expect(bench.findings).to_contain_text("Line 4 thermo r2c3-r2c4")

    assert download("save-text").decode() == text
    assert len(download("save-picture")) > len(download("save-puzzle")) > 1000
    assert download("save-dimacs") == subprocess.check_output([binary(), "export", "-"], input=text.encode())
    if host.is_native:
        Path(tmp_path, "all.zip").write_bytes(download("save-certificate"))
        zipfile.ZipFile(tmp_path / "all.zip").extractall(tmp_path)
        subprocess.run([binary(), "verify", "puzzle.rules", "certificate"], cwd=tmp_path, check=True)
    else:
        page.click("#download")
        page.click("#save-certificate")
        expect(bench.findings).to_contain_text("only in the native program")


def test_the_page_outlasts_its_server(bench, host):
    """The static page needs none, even to be opened again. The native one waits for its own."""
    page = bench.page
    if not host.is_native:
        page.evaluate("navigator.serviceWorker.ready.then(() => {})")
    host.close()
    if host.is_native:
        page.focus("#board")
        bench.press("Delete")
        expect(page.locator("#away")).to_be_visible()
        host.start()
        expect(page.locator("#away")).to_be_hidden()
    bench.write(SEVERAL, "Several solutions")
    page.reload()
    bench.says("Several solutions")
    bench.has_text(SEVERAL)
