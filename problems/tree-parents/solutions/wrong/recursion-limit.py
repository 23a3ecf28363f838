# Fault: a recursive search passes Python's limit of 1000 calls on a long chain of tanks.
import sys

n = int(sys.stdin.readline())
joined: list[list[int]] = [[] for _ in range(n + 1)]
for line in sys.stdin:
    a, b = map(int, line.split())
    joined[a].append(b)
    joined[b].append(a)
feeder = [0] * (n + 1)


def fill(tank: int) -> None:
    for other in joined[tank]:
        if other != feeder[tank]:
            feeder[other] = tank
            fill(other)


fill(1)
print(*feeder[2:], sep="\n")
