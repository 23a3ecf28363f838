# Fault: counts a repeated rule each time but stores it once, so its later job waits for ever.
import sys

n, m = map(int, sys.stdin.readline().split())
followers: list[set[int]] = [set() for _ in range(n + 1)]
waiting_for = [0] * (n + 1)
for line in sys.stdin:
    before, after = map(int, line.split())
    followers[before].add(after)
    waiting_for[after] += 1

order = [job for job in range(1, n + 1) if waiting_for[job] == 0]
for done in order:
    for job in followers[done]:
        waiting_for[job] -= 1
        if waiting_for[job] == 0:
            order.append(job)
print(*order)
