// The peers' generator: a wall-break grid of up to 6x6.
#include <cstdio>
#include <random>

int main() {
    std::minstd_rand random(std::random_device{}());
    int rows = 1 + random() % 6, columns = 1 + random() % 6;
    std::printf("%d %d\n", rows, columns);
    for (int cell = 0; cell < rows * columns; cell++) {
        bool is_corner = cell == 0 || cell == rows * columns - 1;
        std::putchar(!is_corner && random() % 5 < 2 ? '1' : '0');
        if (cell % columns == columns - 1) std::putchar('\n');
    }
}
