"""The installed package, as its manual shows it."""

import doctest
import os
import pickle
import signal
import subprocess
import sys
import threading
from fractions import Fraction
from pathlib import Path

import pytest
from clausoku import Builder, Formula, Options, OutOfTime, Puzzle, PuzzleError, PuzzleWarning, read, sample
from pysat.solvers import Solver

ROOT = Path(__file__).parents[2]
KILLER = ROOT / "fixtures/killer.rules.md"
COMMAND = Path(sys.executable).with_name("clausoku")
ENDLESS = "sudoku 9x9"


def test_the_manual_is_right(monkeypatch):
    monkeypatch.chdir(ROOT)
    text = (ROOT / "docs/reference/python.md").read_text().replace("```", "")
    runner = doctest.DocTestRunner(optionflags=doctest.ELLIPSIS)
    failed, tried = runner.run(doctest.DocTestParser().get_doctest(text, {}, "python.md", None, 0))
    assert (failed, tried > 10) == (0, True)


def test_only_a_unique_verdict_is_true():
    outcomes = [Puzzle.parse(f"sudoku 4x4\n{line}").unique() for line in ["", "cage r1c1 total 9"]]
    outcomes += [Puzzle.load(KILLER).unique(timeout=timeout) for timeout in [0, None]]
    assert [(bool(outcome), outcome.verdict, len(outcome.solutions)) for outcome in outcomes] == [
        (False, "multiple", 2),
        (False, "none", 0),
        (False, "unknown", 0),
        (True, "unique", 1),
    ]


def test_time_that_runs_out_is_never_taken_for_no_solution():
    puzzle = Puzzle.load(KILLER)
    for query in [puzzle.solve, puzzle.candidates, puzzle.cnf]:
        with pytest.raises(OutOfTime):
            query(timeout=0)
    assert not Puzzle.parse(ENDLESS).count(timeout=0.05).exact
    assert Puzzle.parse("sudoku 4x4\ncage r1c1 total 9").solve() is None


def test_faults_have_their_place():
    with pytest.raises(PuzzleError, match="thermo") as raised:
        Puzzle.parse("sudoku 4x4\ntermo r1c1-r1c2", name="mine").unique()
    assert (raised.value.diagnostic.file, raised.value.diagnostic.line) == ("mine", 2)
    for options in [Options(backend="nonesuch"), Options(jobs=0), Options(encoding={"no": "such"})]:
        with pytest.raises(Exception, match="nonesuch|jobs|no"):
            Puzzle.load(KILLER, options=options).unique()
    assert [type(entry) for entry in read("1" + "." * 80 + "\n" + "1" * 80 + "\n")] == [Puzzle, PuzzleError]


def test_an_unread_rule_is_an_error_or_else_a_warning():
    puzzle = Puzzle.parse(".Shape~4x4.Unheard~R1C1")
    with pytest.raises(PuzzleError, match="Unheard"), pytest.warns(PuzzleWarning):
        puzzle.count()
    with pytest.warns(PuzzleWarning, match="Unheard"):
        count = puzzle.using(Options(ignore_unknown=True)).count()
    assert (count.count, len(count.warnings)) == (288, 1)


def test_a_built_puzzle_has_values_and_unknowns():
    builder = Builder(1, 2, [1, 2, 3]).unknown("Half", "set<cell>").value("if c in Half then D(c) / 2 else D(c)")
    builder.rule("|Half| = 1").givens({(1, 1): 3}).clue("cage", [(1, 1), (1, 2)], total=Fraction(5, 2))
    [solution] = builder.clue("cage", "r1c2", total=Formula("3 - 2"), label='a "label"').build().unique().solutions
    assert (solution.values, solution.unknowns) == ([[Fraction(3, 2), 1]], {"Half": ["r1c1"]})
    with pytest.raises(KeyError):
        solution["r0c1"]


@pytest.mark.parametrize("path", sorted((ROOT / "fixtures").glob("*.*")), ids=lambda path: path.name)
def test_a_solution_draws_itself_and_a_puzzle_survives_pickling(path):
    puzzle = next(read(path.read_bytes()))
    solution = puzzle.solve()
    assert puzzle._repr_svg_().startswith("<svg") and solution._repr_svg_().startswith("<svg")
    assert pickle.loads(pickle.dumps(puzzle)).convert("rules") == puzzle.convert("rules")


def test_pysat_counts_over_the_shown_variables():
    cnf, found = Puzzle.parse("sudoku 4x4\nthermo r1c1-r1c2-r1c3").cnf(), set()
    with Solver(bootstrap_with=cnf) as solver:
        while solver.solve():
            model = solver.get_model()
            found.add(str(cnf.decode(model)))
            solver.add_clause([-model[variable - 1] for variable in cnf.shown])
    assert len(found) == 288 // 6
    assert [place for _, _, places in cnf.origins for place in places] == list(range(len(cnf)))


@pytest.mark.parametrize("backend", ["cp", "cadical", "batsat", "varisat", "splr"])
def test_each_backend_is_there(backend):
    assert Puzzle.load(KILLER, options=Options(backend=backend)).unique()


def test_other_threads_run_meanwhile_and_ctrl_c_stops_a_query():
    # A job in the background starts with the signal ignored.
    signal.signal(signal.SIGINT, signal.default_int_handler)
    # Only a thread that gets the GIL during the count can end it.
    threading.Timer(0.2, os.kill, [os.getpid(), signal.SIGINT]).start()
    with pytest.raises(KeyboardInterrupt):
        Puzzle.parse(ENDLESS).count()
    assert Puzzle.load(KILLER).unique()


def test_the_wheel_has_the_command(tmp_path):
    def run(*words):
        return subprocess.run([COMMAND, *words], capture_output=True, text=True, cwd=tmp_path, check=False)

    assert "unique:" in run("unique", KILLER, "--backend", "varisat").stdout
    assert (run("unique", "sudoku 4x4").returncode, run("--nonesuch").returncode) == (1, 2)
    assert run("generate", "--method=top-down", "--seed=3").stdout.strip() == sample("top-down", seed=3)[0].puzzle


def test_the_builder_declares_structures_and_takes_conditions():
    builder = (
        Builder.sudoku(4).unknown("P", "path", from_=(1, 1), to="r1c2").unknown("X", "cells", rows=1, cols=1, at="r6c1")
    )
    builder.rule("|P.cells| = 2 and D(r6c1) = 1").clue("cage", "r1c1-r1c2", total=Fraction(3), label="")
    built = builder.clue("kropki", "r2c1-r2c2", "white", if_="distinct").build()
    text = """sudoku 4x4\nunknown P: path from r1c1 to r1c2\nunknown X: cells 1x1 at r6c1
rule |P.cells| = 2 and D(r6c1) = 1\ncage r1c1-r1c2 total 3\nkropki r2c1-r2c2 white if distinct"""
    assert built.count().count == Puzzle.parse(text).count().count == 48
    assert "" in [
        label for label, _, _ in Builder.sudoku(4).clue("thermo", "r1c1-r1c2", label="").build().cnf().origins
    ]


def test_results_can_be_pickled():
    puzzle = Puzzle.load(KILLER, options=Options(no_rewrite="guards"))
    results = [puzzle.unique(), puzzle.candidates(), puzzle.cnf()]
    verdict, candidates, cnf = restored = pickle.loads(pickle.dumps(results))
    assert restored == results and "<svg" in verdict._repr_html_()
    assert candidates[1, 1] == [verdict.solutions[0][1, 1]] and cnf.literal((1, 1), 2) == cnf.literal("r1c1", 2)
    assert not Puzzle.load(KILLER).explain(timeout=0).solved
