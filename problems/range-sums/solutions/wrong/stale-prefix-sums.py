# Fault: a correction changes the running total at its own entry, but none of the later ones.
import sys
from itertools import accumulate

lines = sys.stdin.buffer
n = int(lines.readline().split()[0])
entries = [0] + [int(lines.readline()) for _ in range(n)]
running = list(accumulate(entries))
for line in lines:
    kind, a, b = map(int, line.split())
    if kind == 1:
        running[a] += b - entries[a]
        entries[a] = b
    else:
        print(running[b] - running[a - 1])
