#!/usr/bin/env python3
"""Runs clausoku over cubes, collections or seeds on a Dask cluster, and keeps what is finished.

Each worker needs the same release of the package. Puzzles travel with their tasks, so no files are
shared. Run the same command again to resume.
"""

import argparse
import hashlib
import json
import logging
import os
import sys
import tempfile
from collections.abc import Iterator, Sequence
from contextlib import ExitStack
from dataclasses import asdict
from pathlib import Path
from typing import Any, NamedTuple

import clausoku
from distributed import Client, LocalCluster, as_completed

Row = dict[str, Any]


class Task(NamedTuple):
    """One query about each puzzle of a text, or one seed's samples."""

    query: Row
    options: Row
    timeout: float | None
    text: str | None = None
    format: str | None = None

    def key(self) -> str:
        """It covers the kinds in any library too, as far as they can be read here."""
        paths = [path for folder in self.options["library"] for path in sorted(Path(folder).glob("*"))]
        kinds = [path.read_bytes() for path in paths if path.is_file()]
        return hashlib.sha256(b"\0".join([json.dumps(self).encode(), *kinds])).hexdigest()


class TaskError(Exception):
    """A task gave no result that can be kept."""


def perform(query: Row, options: Row, timeout: float | None, text: str | None, format: str | None) -> str:
    """Runs on a worker. A bad puzzle in a collection is a result; a run that was cut short is not."""
    if text is None:
        rows = [asdict(sample) for sample in clausoku.sample(**query, timeout=timeout)]
    else:
        rows = [
            {"error": asdict(entry.diagnostic), "warnings": []}
            if isinstance(entry, clausoku.PuzzleError)
            else entry.request(query, timeout=timeout)
            for entry in clausoku.read(text, format=format, options=clausoku.Options(**options))
        ]
    for row in rows:
        fault = row.get("error", {}).get("message")
        if fault == "out of time" or (query.get("type") == "count" and not row.get("exact")):
            raise RuntimeError(fault or "out of time")
    return "".join(json.dumps(row | {"release": clausoku.__version__}) + "\n" for row in rows)


def keep(path: Path, text: str) -> None:
    """Writes a new file whole. One that has appeared meanwhile is from another run of the same task, and stays."""
    with tempfile.TemporaryDirectory(dir=path.parent, suffix=".draft") as folder:
        draft = Path(folder, path.name)
        draft.write_text(text, encoding="utf-8")
        if not os.path.lexists(path):
            draft.rename(path)


def read(path: Path) -> list[Row]:
    try:
        rows = [json.loads(line) for line in path.read_text(encoding="utf-8").splitlines()]
    except ValueError:
        rows = []
    if not rows or not all(isinstance(row, dict) for row in rows):
        raise TaskError(f"{path} is not a task's result; delete it to run that task again")
    return rows


def results(tasks: Sequence[Task], args: argparse.Namespace) -> Iterator[list[Row]]:
    """The lines of each task, in order. A task has one file, so it counts once however often it ran."""
    args.results.mkdir(parents=True, exist_ok=True)
    paths = [args.results / f"{task.key()}.jsonl" for task in tasks]
    missing = {path: task for path, task in zip(paths, tasks) if not path.exists()}
    print(f"{len(missing)} of {len(tasks)} tasks to run", file=sys.stderr)
    if missing:
        try:
            run(missing, args)
        except TaskError:
            raise
        except Exception as error:
            # Dask has many ways to say that its scheduler is gone, and they share no class.
            left = sum(not path.exists() for path in missing)
            raise TaskError(
                f"the run stopped with {left} tasks left, and the same command resumes it: {error}"
            ) from error
    # Releases may cut cubes differently, so that their counts would not add up.
    releases = {str(read(path)[0].get("release", "an earlier one")) for path in paths}
    if len(releases) > 1:
        raise TaskError(f"{args.results} has results of several releases, so use a new folder: {sorted(releases)}")
    for path in paths:
        yield [{name: value for name, value in row.items() if name != "release"} for row in read(path)]


def run(tasks: dict[Path, Task], args: argparse.Namespace) -> None:
    with ExitStack() as stack:
        local = {"n_workers": args.workers, "threads_per_worker": 1, "host": "127.0.0.1", "dashboard_address": None}
        client = stack.enter_context(Client(args.scheduler or stack.enter_context(LocalCluster(**local))))
        paths = {path.stem: path for path in tasks}
        pending = as_completed(client.submit(perform, *task, key=path.stem, retries=2) for path, task in tasks.items())
        failures = []
        for future in pending:
            if future.status == "error":
                failures.append(future.exception())
            elif future.cancelled():
                raise ConnectionError("the scheduler was lost")
            else:
                keep(paths[future.key], future.result())
        if failures:
            raise TaskError(f"{len(failures)} tasks failed, and the others are kept. The first: {failures[0]}")


def count(args: argparse.Namespace, options: Row) -> Iterator[Row]:
    text = args.input.read_text(encoding="utf-8")
    cubes = ({"number": number + 1, "count": args.cubes} for number in range(args.cubes))
    tasks = [Task({"type": "count", "cube": cube}, options, args.timeout, text, args.format) for cube in cubes]
    parts = [row for rows in results(tasks, args) for row in rows]
    if len(parts) != args.cubes:
        raise TaskError(f"{args.input} holds several puzzles")
    total, is_exact = sum(part["count"] for part in parts), all(part["exact"] for part in parts)
    yield {"source": str(args.input), "count": total, "exact": is_exact, "warnings": parts[0]["warnings"]}


def rate(args: argparse.Namespace, options: Row) -> Iterator[Row]:
    lines = args.input.read_text(encoding="utf-8-sig").splitlines(keepends=True)
    chunks = ("".join(lines[start : start + args.chunk]) for start in range(0, len(lines), args.chunk))
    query = {"type": "rate", "ratings": args.ratings, "unbias": args.unbias}
    tasks = [Task(query, options, args.timeout, chunk, args.format) for chunk in chunks if chunk.strip()]
    rows = (row for rows in results(tasks, args) for row in rows)
    for number, row in enumerate(rows, 1):
        yield row | {"source": str(args.input), "number": number}


def generate(args: argparse.Namespace, options: Row) -> Iterator[Row]:
    query = {"method": args.method, "count": args.count, "size": args.size}
    tasks = [Task(query | {"seed": seed}, options, args.timeout) for seed in range(args.seeds)]
    for seed, rows in enumerate(results(tasks, args)):
        yield from (row | {"seed": seed} for row in rows)


def positive(text: str) -> int:
    if int(text) < 1:
        raise ValueError(text)
    return int(text)


def main() -> int:
    common = argparse.ArgumentParser(add_help=False)
    common.add_argument("--results", type=Path, required=True, help="the folder of finished tasks")
    common.add_argument("--scheduler", help="the address of a Dask scheduler; by default, a local cluster is started")
    common.add_argument("--workers", type=positive, help="the processes of the local cluster")
    shared = common.add_argument_group("as for the command")
    for name in ["--compare", "--backend", "--format"]:
        shared.add_argument(name)
    for name in ["--library", "--encoding", "--no-rewrite"]:
        shared.add_argument(name, action="append", default=[])
    shared.add_argument("--no-presolve", dest="presolve", action="store_false")
    shared.add_argument("--ignore-unknown", action="store_true")
    shared.add_argument("--integer-bound", type=int)
    shared.add_argument("--seed", type=int, default=0)
    shared.add_argument("--timeout", type=float)
    parser = argparse.ArgumentParser(description=__doc__)
    commands = parser.add_subparsers(required=True)
    for job, size, default, words in [
        (count, "--cubes", 256, "count one puzzle's solutions, a cube to a task"),
        (rate, "--chunk", 1000, "rate a file with a puzzle on each line, so many lines to a task"),
        (generate, "--seeds", 16, "sample puzzles, a seed to a task"),
    ]:
        command = commands.add_parser(job.__name__, parents=[common], help=words, allow_abbrev=False)
        command.add_argument(size, type=positive, default=default)
        command.set_defaults(job=job)
        if job is generate:
            command.add_argument("--method", required=True)
            command.add_argument("--count", type=positive, default=1)
            command.add_argument("--size", type=positive, default=9)
        else:
            command.add_argument("input", type=Path)
        if job is rate:
            command.add_argument("--ratings", type=lambda names: names.split(","), default=[])
            command.add_argument("--unbias", action="store_true")
    args = parser.parse_args()
    options = {name: value for name, value in vars(args).items() if name in clausoku.Options.__dataclass_fields__}
    options["encoding"] = dict(setting.partition("=")[::2] for setting in args.encoding)
    if args.scheduler and args.workers:
        parser.error("--workers is for a local cluster, and has no effect with --scheduler")
    # Dask logs a traceback for each connection that it loses, and the error below says all that matters.
    logging.disable(logging.ERROR)
    status = 0
    try:
        for row in args.job(args, options):
            print(json.dumps(row))
            status = max(status, 2 if "error" in row else 1 if "verdict" in row else 0)
    except (TaskError, OSError, UnicodeError) as error:
        print(f"error: {error}", file=sys.stderr)
        return 2
    except KeyboardInterrupt:
        return 130
    return status


if __name__ == "__main__":
    sys.exit(main())
