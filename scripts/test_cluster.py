"""The cluster driver against a single run of the command, which the package installs."""

import json
import os
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest
from distributed import Client, LocalCluster

BINARY = Path(sys.executable).with_name("clausoku")
DRIVER = [sys.executable, str(Path(__file__).with_name("cluster.py"))]


def rows(text):
    return [json.loads(line) for line in text.splitlines()]


def alone(*arguments):
    return rows(subprocess.check_output([BINARY, *map(str, arguments), "--json", "--jobs", "1"], text=True))


def start(folder, *arguments):
    command = [*DRIVER, *map(str, arguments), "--results", str(folder)]
    return subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True)


def finish(driver):
    out, err = driver.communicate(timeout=120)
    assert driver.returncode == 0, err
    return rows(out), err


def finished(folder):
    return len(list(folder.glob("*.jsonl")))


def wait_for_some(folder, driver):
    while finished(folder) < 3:
        assert driver.poll() is None, driver.communicate()
        time.sleep(0.005)


@pytest.fixture
def client():
    options = {"n_workers": 2, "threads_per_worker": 1, "host": "127.0.0.1", "dashboard_address": None}
    with LocalCluster(**options) as cluster, Client(cluster) as client:
        yield client


def with_a_worker_killed(client, folder, tasks, *arguments):
    victim = min(client.run(os.getpid).values())
    driver = start(folder, *arguments, "--scheduler", client.scheduler.address)
    wait_for_some(folder, driver)
    os.kill(victim, signal.SIGKILL)
    assert finished(folder) < tasks
    return finish(driver)[0]


@pytest.fixture
def puzzle(tmp_path):
    (tmp_path / "puzzle").write_text("sudoku 6x6\ngivens r1c1=1 r1c2=2\n")
    return tmp_path / "puzzle"


def test_a_cubed_count_survives_a_killed_worker(client, puzzle, tmp_path):
    [row] = with_a_worker_killed(client, tmp_path / "results", 60, "count", puzzle, "--cubes", 60)
    assert (row["count"], row["exact"]) == (alone("count", puzzle)[0]["count"], True)


def test_a_rated_collection_survives_a_killed_worker(client, tmp_path):
    collection = tmp_path / "collection"
    collection.write_text(
        "".join(row["puzzle"] + "\n" for row in alone("generate", "--method=top-down", "--count=181"))
    )
    found = with_a_worker_killed(client, tmp_path / "results", 61, "rate", collection, "--chunk", 3, "--ratings=w,gb")
    assert [row | {"ms": 0} for row in found] == [
        row | {"ms": 0} for row in alone("rate", collection, "--ratings=w,gb")
    ]


def test_an_interrupted_run_resumes(client, puzzle, tmp_path):
    folder, arguments = tmp_path / "results", ["count", puzzle, "--cubes", 60]
    driver = start(folder, *arguments, "--scheduler", client.scheduler.address)
    wait_for_some(folder, driver)
    driver.kill()
    driver.communicate()
    left = 60 - finished(folder)
    [row], err = finish(start(folder, *arguments, "--workers", 2))
    assert left > 0 and f"{left} of 60 tasks to run" in err and row["count"] == 940_032


def test_seeds_give_the_puzzles_that_they_give_alone(client, tmp_path):
    flags = ["--method=bottom-up", "--count=2"]
    found, _ = finish(start(tmp_path, "generate", "--seeds", 2, *flags, "--scheduler", client.scheduler.address))
    assert found == [row | {"seed": seed} for seed in range(2) for row in alone("generate", "--seed", seed, *flags)]


def test_a_lost_scheduler_is_an_error_and_the_run_resumes(puzzle, tmp_path):
    folder, arguments = tmp_path / "results", ["count", puzzle, "--cubes", 60]
    with LocalCluster(n_workers=1, threads_per_worker=1, host="127.0.0.1", dashboard_address=None) as cluster:
        driver = start(folder, *arguments, "--scheduler", cluster.scheduler_address)
        wait_for_some(folder, driver)
        cluster.sync(cluster.scheduler.close)
    out, err = driver.communicate(timeout=120)
    assert (driver.returncode, out) == (2, "") and "resumes" in err and "Traceback" not in err, err
    assert finish(start(folder, *arguments, "--workers", 1))[0][0]["count"] == 940_032


def test_results_of_another_release_or_library_are_not_used(client, tmp_path):
    (tmp_path / "puzzle").write_text("sudoku 4x4\nlow r1c1\n")
    (tmp_path / "kinds").mkdir()
    kind = "version: 1\nkind: low\nmeaning: It is low.\nparameters: {cells: list<cell>}\nmaths: D(cells[0]) <= "
    arguments = ["count", tmp_path / "puzzle", "--cubes", 2, f"--library={tmp_path / 'kinds'}"]
    arguments += ["--scheduler", client.scheduler.address]
    for most in [1, 2]:
        (tmp_path / "kinds/low.yaml").write_text(f"{kind}{most}\n")
        assert finish(start(tmp_path / "results", *arguments))[0][0]["count"] == 72 * most
    latest = max((tmp_path / "results").glob("*.jsonl"), key=lambda path: path.stat().st_mtime_ns)
    latest.write_text(latest.read_text().replace('"release": "', '"release": "another '))
    driver = start(tmp_path / "results", *arguments)
    assert "several releases" in driver.communicate(timeout=120)[1] and driver.returncode == 2
