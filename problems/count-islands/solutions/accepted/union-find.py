# Adds the land squares one by one, merging each with its neighbours in a disjoint-set forest.
import sys

Square = tuple[int, int]


def root(leader: dict[Square, Square], square: Square) -> Square:
    while leader[square] != square:
        leader[square] = leader[leader[square]]
        square = leader[square]
    return square


numbers = map(int, sys.stdin.read().split())
for _ in range(next(numbers)):
    _width, _height, land = next(numbers), next(numbers), next(numbers)
    leader: dict[Square, Square] = {}
    for _ in range(land):
        x, y = square = next(numbers), next(numbers)
        leader[square] = square
        for other in ((x - 1, y), (x + 1, y), (x, y - 1), (x, y + 1)):
            if other in leader:
                leader[root(leader, other)] = square
    print(sum(square == above for square, above in leader.items()))
