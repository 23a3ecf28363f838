# Removes leaves one by one; the XOR of a leaf's neighbours is the only one left, its feeder.
import sys

n, *ends = map(int, sys.stdin.read().split())
pipes = [0] * (n + 1)
neighbours = [0] * (n + 1)
for index, tank in enumerate(ends):
    pipes[tank] += 1
    neighbours[tank] ^= ends[index ^ 1]

for tank in range(2, n + 1):
    leaf = tank
    while leaf != 1 and pipes[leaf] == 1:
        feeder = neighbours[leaf]
        pipes[leaf] = 0
        pipes[feeder] -= 1
        neighbours[feeder] ^= leaf
        leaf = feeder
print("\n".join(map(str, neighbours[2:])))
