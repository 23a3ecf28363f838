"""Everything that could carry over in a warm interpreter. The first line of input picks one."""

# Solutions are written like this.
# ruff: noqa: SIM115, PLR1722

import atexit
import builtins
import math
import os
import sys
import threading
import time

words = open(0).read().split("\n")
choice = words[0]
print(__name__, sys.argv[1:], hasattr(math, "mark"), hash("seed") % 1000, len(words))
vars(math)["mark"] = 1


class Farewell:
    def __del__(self) -> None:
        print("collected")


def late() -> None:
    time.sleep(0.02)
    print("late")


def descend(depth: int) -> int:
    return depth and descend(depth - 1)


if choice == "exit":
    exit(7)
elif choice == "quit with text":
    quit("text")
elif choice == "exit at once":
    os._exit(3)
elif choice == "atexit":
    atexit.register(print, "at exit")
elif choice == "finaliser":
    farewell = Farewell()
elif choice == "unflushed":
    out = open(1, "w", closefd=False)
    out.write("unflushed")
elif choice == "close":
    sys.stdout.close()
elif choice == "replace":
    sys.stdout = open(os.devnull, "w")
elif choice == "builtins":
    vars(builtins).update(print=None, isinstance=None, set=None)
elif choice == "late thread":
    threading.Thread(target=late).start()
elif choice == "nearly too deep":
    descend(sys.getrecursionlimit() - 4)
elif choice == "throw":
    raise KeyError
elif choice == "spin":
    while True:
        pass
elif choice == "sleep":
    time.sleep(20)
