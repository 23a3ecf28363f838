// Fault: takes plots from the wrong end of the queue, which makes the search depth-first.
const lines = require("fs").readFileSync("/dev/stdin", "utf8").trim().split("\n");
const garden = lines.slice(1).map((line) => [...line]);
const pending = [[0, 0, 1]];
garden[0][0] = "0";
while (pending.length > 0) {
  const [row, column, walk] = pending.pop();
  if (row === garden.length - 1 && column === garden[0].length - 1) {
    console.log(String(walk));
    break;
  }
  for (const [y, x] of [[row - 1, column], [row, column - 1], [row + 1, column], [row, column + 1]]) {
    if (garden[y]?.[x] !== "1") continue;
    garden[y][x] = "0";
    pending.push([y, x, walk + 1]);
  }
}
