"""Opening puzzles, and keeping them."""

import base64
import json
import re
import zlib
from urllib.parse import quote

from playwright.sync_api import expect
from workbench import SEVERAL, converted

DIGITS = ".2.4.4.221434321"
MINE = "# Mine\nsudoku 6x6\n"


def links():
    """SEVERAL in each format."""
    cells = [{} if digit == "." else {"given": True, "value": int(digit)} for digit in DIGITS]
    puzzle = {"formatVersion": "1.5.0", "puzzle": {"size": 4, "cells": cells, "constraints": [{"type": 0}]}}
    packed = base64.urlsafe_b64encode(zlib.compress(json.dumps(puzzle).encode())[2:-4]).decode().rstrip("=")
    givens = "".join(f".~R{at // 4 + 1}C{at % 4 + 1}_{digit}" for at, digit in enumerate(DIGITS) if digit != ".")
    sudokupad = converted(SEVERAL, "fpuzzles")
    return [
        sudokupad,
        f"https://f-puzzles.com/?load={sudokupad.split('/fpuzzles')[1]}",
        f"https://sudokumaker.app/?puzzle=D{packed}",
        f"https://sigh.github.io/Interactive-Sudoku-Solver/?q=.Shape~4x4{givens}",
        DIGITS,
        converted(SEVERAL, "json"),
    ]


def test_a_link_of_each_format_is_opened_edited_and_questioned(bench):
    page = bench.page
    for link in links():
        bench.paste("#board", link)
        bench.says("Several solutions")
        expect(page.locator("#board .candidate")).to_have_text(["1", "3"] * 4)
        page.click("#count")
        expect(bench.findings).to_contain_text("Exactly 2 solutions.")

        bench.drag("r1c1", "r1c2")
        bench.choose("thermo")
        bench.says("Unique solution")
        page.click("#hint")
        expect(bench.findings).to_contain_text(re.compile(r"^1\. Look at "))

        bench.drag("r1c1", "r2c2")
        bench.choose("white dot")
        bench.says("No solution")
        expect(bench.findings).to_contain_text("cannot all hold")
        expect(page.locator("#key .marked")).to_contain_text(["kropki: white"])


def test_a_shared_link_opens_beside_the_work(bench, new_tab):
    bench.write(SEVERAL, "Several solutions")
    bench.page.click("#share")
    expect(bench.page.locator("#shared")).to_have_value(re.compile("#clausoku1="))
    fragment = "#" + bench.page.input_value("#shared").split("#")[1]
    bench.press("Escape")
    bench.write(MINE, "Several solutions")

    other = new_tab(fragment)
    other.has_text(SEVERAL)
    expect(other.page).not_to_have_url(re.compile("#"))
    bench.has_text(MINE)
    expect(other.saved()).to_have_count(2)
    expect(new_tab(fragment[:-5]).message).to_contain_text("cut short")
    new_tab("#open=" + quote(links()[0])).has_line("sudoku 4x4")
    bench.has_text(MINE)


def test_work_is_there_after_the_tab_is_closed(bench, new_tab):
    bench.write(MINE, "Several solutions")
    bench.page.focus("#name")
    bench.press("Control+a")
    bench.page.keyboard.type("My own")
    bench.press("Enter")
    bench.has_line("title: My own")
    bench.page.close()
    again = new_tab()
    again.has_text(f"---\ntitle: My own\n---\n{MINE}")
    expect(again.saved()).to_have_text(["My own"])


def test_tabs_keep_their_own_puzzles_and_follow_a_shared_one(bench, new_tab):
    other = new_tab()
    other.says("Unique solution")
    other.write(MINE, "Several solutions")
    bench.has_text(MINE)
    other.paste("#board", SEVERAL)
    other.has_text(SEVERAL)
    bench.page.reload()
    bench.has_text(MINE)


def test_a_change_that_a_tab_has_not_seen_is_not_written_over(bench):
    bench.page.evaluate(
        """text => {
            const key = Object.keys(localStorage).find(key => key.startsWith("clausoku.puzzle."));
            localStorage.setItem(key, JSON.stringify({ name: "Elsewhere", text, changed: 1 }));
        }""",
        SEVERAL,
    )
    bench.write(MINE, "Several solutions")
    bench.saved().get_by_text("Elsewhere").click()
    bench.has_text(SEVERAL)


def test_the_texts_of_version_1_join_the_list(bench):
    titled = f'---\ntitle: "Old ünd gold"\n---\n{SEVERAL}'
    store = "([a, b]) => (localStorage.setItem('clausoku.text.1', a), sessionStorage.setItem('clausoku.text.1', b))"
    bench.page.evaluate(store, [titled, "thermo r1c1-"])
    for _ in range(2):
        bench.page.reload()
        bench.has_text("thermo r1c1-")
        bench.says("No verdict")
    expect(bench.saved()).to_have_count(3)
    bench.page.get_by_role("button", name="Old ünd gold", exact=True).click()
    bench.has_text(titled)


def test_a_full_store_is_said_and_loses_nothing_meanwhile(bench):
    bench.page.evaluate("() => void (window.store = Storage.prototype.setItem, Storage.prototype.setItem = null)")
    bench.write(MINE, "Several solutions")
    expect(bench.page.locator("#unsaved")).to_be_visible()
    bench.page.evaluate("() => void (Storage.prototype.setItem = store)")
    bench.press("Enter")
    expect(bench.page.locator("#unsaved")).to_be_hidden()


def test_examples_and_deleting_replace_nothing(bench):
    page = bench.page
    page.focus("#name")
    bench.press("Control+a")
    page.keyboard.type("My own")
    bench.press("Enter")
    bench.has_line("title: My own")
    bench.write(MINE, "Several solutions")
    page.click("#open")
    page.locator("#examples button").first.focus()
    bench.press("ArrowDown")
    bench.has_text(MINE)
    bench.press("Enter")
    bench.says("Unique solution")
    expect(bench.saved()).to_have_text(["Classic", "My own"])
    page.get_by_role("button", name="Delete My own").click()
    page.get_by_role("button", name="Restore My own").click()
    page.get_by_role("button", name="My own", exact=True).click()
    bench.has_text(MINE)


def test_a_dropped_file_opens_and_what_is_no_puzzle_changes_nothing(bench):
    text = "# Café\n" + SEVERAL
    bench.drop("café.rules", text.replace("\n", "\r\n").encode("utf-16"), ".cm-content")
    bench.has_text(text)
    scraps = [
        b"A shopping list!",
        b"# Notes\n```sh\nmake rules\n```\n",
        b"\x89PNG\r\n\x1a\n\0\0",
        text.encode("cp1252"),
    ]
    for scrap in scraps:
        bench.drag("r1c1")
        expect(bench.message).to_have_text("")
        bench.drop("other.md", scrap, ".cm-content")
        expect(bench.message).to_contain_text("Cannot open this")
    bench.has_text(text)
    expect(bench.saved().first).to_have_text("café")
    expect(bench.page.locator("#saved li")).to_have_count(2)


def test_a_long_puzzle_is_solved_once(bench):
    bench.is_drawn()
    bench.page.evaluate("asked.length = 0")
    lines = "".join(f"rule D(r1c1) + D(r2c2) < {number}\n" for number in range(20, 520))
    bench.drop("long.rules", f"sudoku 9x9\n{lines}".encode())
    bench.says("Several solutions")
    expect(bench.page.locator("#board .candidate").first).to_be_attached()
    assert sorted(bench.page.evaluate("asked")) == ["candidates", "describe", "open", "unique"]


def test_a_link_to_play_opens_here_again(bench):
    bench.write("sudoku 4x4\nyin-yang", "Several solutions")
    bench.page.click("#download")
    bench.page.click("#save-sudokupad")
    expect(bench.page.locator("#shared")).to_have_value(re.compile("^https://sudokupad.app/scl"))
    expect(bench.page.locator("#shared-note")).to_contain_text("not unique")
    link = bench.page.input_value("#shared")
    bench.press("Escape")
    bench.paste("#board", link)
    bench.has_line("format: open-rules")
    bench.has_line("yin-yang")
