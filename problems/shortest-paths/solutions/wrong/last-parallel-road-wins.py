# Fault: keeps one road for each pair of junctions, the last one read rather than the quickest.
import heapq
import sys

n, m, depot, *rest = map(int, sys.stdin.read().split())
roads: list[dict[int, int]] = [{} for _ in range(n + 1)]
for start, end, minutes in zip(rest[::3], rest[1::3], rest[2::3]):
    roads[start][end] = minutes

soonest: dict[int, int] = {}
heap = [(0, depot)]
while heap:
    time, junction = heapq.heappop(heap)
    if junction not in soonest:
        soonest[junction] = time
        for end, minutes in roads[junction].items():
            heapq.heappush(heap, (time + minutes, end))
print("\n".join(str(soonest.get(junction, "INF")) for junction in range(1, n + 1)))
