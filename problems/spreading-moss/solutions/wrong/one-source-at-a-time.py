# Fault: lets each patch of moss spread as far as it can before the next one starts.
m, n = map(int, input().split())
gaps = [-1] * (m + 1)
yard = gaps.copy()
for _ in range(n):
    yard += [*map(int, input().split()), -1]
yard += gaps

for source in [slab for slab, state in enumerate(yard) if state == 1]:
    covered = [source]
    for here in covered:
        for slab in (here - 1, here + 1, here - m - 1, here + m + 1):
            if yard[slab] == 0:
                yard[slab] = yard[here] + 1
                covered.append(slab)
print(-1 if 0 in yard else max(yard) - 1)
