"""The choices that a query takes, and each thread's session under them."""

import os
import threading
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property

from . import _native
from ._faults import error_of


@dataclass(frozen=True)
class Options:
    """Each field means what the command's flag of that name does. Keep one, and its puzzles share their work."""

    compare: str | None = None
    backend: str | None = None
    presolve: bool = True
    encoding: Mapping[str, str] = field(default_factory=dict)
    no_rewrite: Sequence[str] = ()
    library: Sequence[str | os.PathLike[str]] = ()
    integer_bound: int | None = None
    ignore_unknown: bool = False
    jobs: int = 1
    seed: int = 0

    def __reduce__(self) -> tuple[type, tuple[object, ...]]:
        return Options, tuple(getattr(self, name) for name in self.__dataclass_fields__)

    @cached_property
    def _threads(self) -> threading.local:
        return threading.local()

    def _session(self) -> _native.Session:
        if not hasattr(self._threads, "session"):
            if self.backend:
                name_worker_program()
            try:
                self._threads.session = _native.Session(self._flags())
            except _native.Fault as fault:
                raise error_of(*fault.args) from None
        session: _native.Session = self._threads.session
        return session

    def _flags(self) -> list[str]:
        folders = [self.library] if isinstance(self.library, str | os.PathLike) else self.library
        rewrites = [self.no_rewrite] if isinstance(self.no_rewrite, str) else self.no_rewrite
        values = [
            *[(name, getattr(self, name)) for name in ["compare", "backend", "integer_bound", "jobs", "seed"]],
            *[("encoding", f"{family}={name}") for family, name in self.encoding.items()],
            *[("no_rewrite", name) for name in rewrites],
            *[("library", os.fspath(folder)) for folder in folders],
        ]
        flags = [f"--{name.replace('_', '-')}={value}" for name, value in values if value is not None]
        return flags if self.presolve else [*flags, "--no-presolve"]


USUAL = Options()


def name_worker_program() -> None:
    """The backends that cannot be interrupted run in a child process, which is the installed command."""
    import shutil
    import sysconfig

    schemes = [sysconfig.get_default_scheme(), sysconfig.get_preferred_scheme("user")]
    program = shutil.which("clausoku", path=os.pathsep.join(sysconfig.get_path("scripts", name) for name in schemes))
    if program:
        _native.set_worker_program(program)
