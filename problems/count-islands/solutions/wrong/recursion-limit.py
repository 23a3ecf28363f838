# Fault: a recursive flood fill passes Python's limit of 1000 calls on a large island.
def sink(land: set[tuple[int, ...]], x: int, y: int) -> None:
    land.remove((x, y))
    for square in ((x - 1, y), (x + 1, y), (x, y - 1), (x, y + 1)):
        if square in land:
            sink(land, *square)


for _ in range(int(input())):
    m, n, k = map(int, input().split())
    land = {tuple(map(int, input().split())) for _ in range(k)}
    islands = 0
    for square in sorted(land):
        if square in land:
            sink(land, *square)
            islands += 1
    print(islands)
