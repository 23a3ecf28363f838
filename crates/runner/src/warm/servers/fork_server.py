"""Runs one Python program many times, each time in a fork of this interpreter.

The messages are described in protocol.rs.
"""

from __future__ import annotations

import builtins
import gc
import os
import struct
import sys
from types import CodeType, GeneratorType, ModuleType

REQUESTS, REPLIES = 3, 4
FINISHED, SPOILED = 0, 3
HEADER_BYTES = 8

# Importing these changes nothing that a program can see; `random` seeds itself at a fork.
PRELOADABLE = (
    "array bisect cmath collections copy dataclasses datetime decimal enum fractions functools "
    "heapq itertools json math operator pprint queue random re statistics string threading time "
    "typing"
)

# A program may replace builtins, which this module shares with it.
__builtins__ = dict(vars(builtins))


def reply(kind: int, status: int = 0, seconds: float = 0, kilobytes: int = 0) -> None:
    os.write(REPLIES, struct.pack("=4q", kind, status, int(seconds * 1e6), kilobytes))


def names_in(code: CodeType) -> set[str]:
    inner = [names_in(constant) for constant in code.co_consts if isinstance(constant, CodeType)]
    return set(code.co_names).union(*inner)


def preload(code: CodeType) -> None:
    wanted = names_in(code).intersection(PRELOADABLE.split())
    own_modules = {name.partition(".")[0] for name in os.listdir(sys.path[0])}
    # A module of the program's own could stand in for one that these import.
    if len(own_modules - {"__pycache__"}) == 1:
        for name in sorted(wanted):
            __import__(name)


def has_orphans() -> bool:
    try:
        os.waitpid(-1, os.WNOHANG)
    except ChildProcessError:
        return False
    return True


def serve() -> list[str]:
    """Returns in each child, with the arguments of its case."""
    kilobyte = 1024 if sys.platform == "darwin" else 1
    reply(FINISHED)
    while request := os.read(REQUESTS, 4096):
        child = os.fork()
        if child == 0:
            os.close(REQUESTS)
            os.close(REPLIES)
            return request[HEADER_BYTES:].decode().split("\0")[:-1]
        _, status, usage = os.wait4(child, 0)
        kind = SPOILED if has_orphans() else FINISHED
        reply(kind, status, usage.ru_utime + usage.ru_stime, usage.ru_maxrss // kilobyte)
    os._exit(1)


def acts_when_collected(value: object) -> bool:
    if isinstance(value, GeneratorType):
        return value.gi_code.co_name != "<genexpr>"
    if type(value).__module__ == "_io":
        writable = getattr(value, "writable", None)
        return writable is not None and not getattr(value, "closed", False) and bool(writable())
    return True


def exit_hooks() -> int:
    atexit = sys.modules.get("atexit")
    return 0 if atexit is None else int(atexit._ncallbacks())


def needs_shutdown(earlier_hooks: int) -> bool:
    """Whether the interpreter's own shutdown, which is slow, could still produce output."""
    threading = sys.modules.get("threading")
    if exit_hooks() != earlier_hooks or (threading and threading.active_count() > 1):
        return True
    # Objects of the server are frozen, so these are the program's own.
    objects = gc.get_objects()
    finalised = {kind for kind in set(map(type, objects)) if hasattr(kind, "__del__")}
    return bool(finalised) and any(
        acts_when_collected(value) for value in objects if type(value) in finalised
    )


def exit_quickly(status: int, earlier_hooks: int) -> None:
    """Returns only if the interpreter has to shut down in its own way."""
    try:
        if sys.stdout is sys.__stdout__ and not needs_shutdown(earlier_hooks):
            sys.stdout.flush()
            sys.stderr.flush()
            os._exit(status & 0xFF)
    except Exception:
        return


def main() -> None:
    path = sys.argv[1]
    sys.path[0] = os.path.dirname(path)
    with open(path, "rb") as file:
        code = compile(file.read(), path, "exec", dont_inherit=True)
    preload(code)
    # PyPy shuts down quickly by itself, and cannot freeze its objects.
    is_cpython = sys.implementation.name == "cpython"
    earlier_hooks = exit_hooks() if is_cpython else 0
    gc.collect()
    if is_cpython:
        gc.freeze()
    # Made after the freeze, so that its objects are finalised at shutdown.
    module = ModuleType("__main__")
    vars(module).update(__file__=path, __builtins__=builtins, __annotations__={}, __cached__=None)
    sys.modules["__main__"] = module
    sys.argv = [path, *serve()]
    status = 0
    try:
        exec(code, vars(module))
    except SystemExit as leaving:
        if leaving.code is not None and not isinstance(leaving.code, int):
            raise
        status = leaving.code or 0
    except BaseException as error:
        traceback = error.__traceback__ and error.__traceback__.tb_next
        sys.excepthook(type(error), error.with_traceback(traceback), traceback)
        status = 1
    if is_cpython:
        exit_quickly(status, earlier_hooks)
    raise SystemExit(status)


main()
