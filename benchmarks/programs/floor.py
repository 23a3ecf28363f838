"""The least cost of a Python run: a fork, with no confinement, limits or checking."""

import os
import sys
import time

with open(sys.argv[1]) as source:
    code = compile(source.read(), "solution", "exec")
began = time.perf_counter()
for _ in range(int(sys.argv[2])):
    os.lseek(0, 0, os.SEEK_SET)
    if os.fork() == 0:
        exec(code, {"__name__": "__main__"})  # noqa: S102
        sys.stdout.flush()
        os._exit(0)
    os.wait()
print(time.perf_counter() - began, file=sys.stderr)
