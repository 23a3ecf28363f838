// Everything that could carry over in a warm Node. The first argument picks one.
const choice = process.argv[2];
globalThis.runs = (globalThis.runs ?? 0) + 1;
console.log(runs, [].marked, require.main === module, [1, 'a'], new Map([[1, { b: 2n }]]));
Array.prototype.marked = true;
const lines = () => require('readline').createInterface({ input: process.stdin, output: process.stdout });

if (choice === 'file') process.stdout.write(require('fs').readFileSync('/dev/stdin').toString());
if (choice === 'exit') try { process.exit(7); } finally { console.log('finally'); }
if (choice === 'lines') lines().on('line', (line) => console.log(line)).on('close', () => console.log('end'));
if (choice === 'early close') {
  const reader = lines();
  reader.on('line', function (line) { console.log(line); if (line === choice) this.close(); });
  reader.on('close', () => console.log('end'));
}
if (choice === 'iterate') (async () => { for await (const line of lines()) console.log(line); console.log('end'); })();
if (choice === 'data') process.stdin.on('data', (chunk) => console.log(chunk)).on('end', () => console.log('end'));
if (choice === 'promise') Promise.resolve().then(() => console.log('later'));
if (choice === 'reject') Promise.reject(new RangeError());
if (choice === 'throw') null.field;
if (choice === 'spin') for (;;);
if (choice === 'timer') setTimeout(() => console.log('timer'), 1);
