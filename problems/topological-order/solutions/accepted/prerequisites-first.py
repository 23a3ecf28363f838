# Depth-first search with its own stack: a job is done after all that it depends on.
import sys

n, m, *rules = map(int, sys.stdin.read().split())
needs: list[list[int]] = [[] for _ in range(n + 1)]
for before, after in zip(rules[::2], rules[1::2]):
    needs[after].append(before)

done: dict[int, None] = {}
stack = list(range(1, n + 1))
while stack:
    if needs[stack[-1]]:
        stack.append(needs[stack[-1]].pop())
    else:
        done.setdefault(stack.pop())
print(*done)
