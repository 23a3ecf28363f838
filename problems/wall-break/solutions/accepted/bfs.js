// Breadth-first search over (cell, whether a wall has been broken), in typed arrays.
const [size, ...grid] = require("fs").readFileSync(0, "utf8").trim().split("\n");
const [n, m] = size.split(" ").map(Number);
const DR = [0, 1, 0, -1];
const DC = [1, 0, -1, 0];

function shortest() {
  const length = new Int32Array(2 * n * m);
  const queue = new Int32Array(2 * n * m);
  length[0] = 1;
  for (let head = 0, tail = 1; head < tail; head++) {
    const state = queue[head];
    const cell = state >> 1;
    if (cell === n * m - 1) return length[state];
    for (let d = 0; d < 4; d++) {
      const r = Math.floor(cell / m) + DR[d];
      const c = (cell % m) + DC[d];
      if (r < 0 || r >= n || c < 0 || c >= m) continue;
      const broken = (state & 1) + (grid[r][c] === "1" ? 1 : 0);
      const next = 2 * (r * m + c) + broken;
      if (broken > 1 || length[next] > 0) continue;
      length[next] = length[state] + 1;
      queue[tail++] = next;
    }
  }
  return -1;
}

console.log(String(shortest()));
