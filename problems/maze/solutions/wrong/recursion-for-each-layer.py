# Fault: one recursive call for each layer of the search, so a long walk passes the recursion limit.
n, m = map(int, input().split())
unseen = {(y, x) for y in range(n) for x, plot in enumerate(input()) if plot == "1"}


def plots_to_go(layer: set[tuple[int, int]]) -> int:
    if (n - 1, m - 1) in layer:
        return 1
    unseen.difference_update(layer)
    steps = ((0, 1), (1, 0), (0, -1), (-1, 0))
    around = {(y + down, x + right) for y, x in layer for down, right in steps}
    return 1 + plots_to_go(around & unseen)


print(plots_to_go({(0, 0)}))
