// Fault: looks for the goal only after a step, so a 1x1 grid has no route.
const [size, ...grid] = require("fs").readFileSync(0, "utf8").trim().split("\n");
const [n, m] = size.split(" ").map(Number);
const STEPS = [[0, 1], [1, 0], [0, -1], [-1, 0]];

function shortest() {
  const visited = [new Uint8Array(n * m), new Uint8Array(n * m)];
  let layer = [{ row: 0, column: 0, broken: 0 }];
  for (let length = 2; layer.length > 0; length++) {
    const next = [];
    for (const now of layer) {
      for (const step of STEPS) {
        const row = now.row + step[0];
        const column = now.column + step[1];
        if (row < 0 || row >= n || column < 0 || column >= m) continue;
        if (row === n - 1 && column === m - 1) return length;
        const broken = now.broken + Number(grid[row][column]);
        if (broken > 1 || visited[broken][row * m + column]) continue;
        visited[broken][row * m + column] = 1;
        next.push({ row, column, broken });
      }
    }
    layer = next;
  }
  return -1;
}

console.log(String(shortest()));
