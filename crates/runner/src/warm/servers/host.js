// Runs one JavaScript program many times, each time in a new context of this process.
//
// A context has only the language's own globals. The program gets the few parts of Node that
// solutions use; touching any other makes it unfit for warm runs, and any exception sends the
// case to a fresh process. The messages are described in protocol.rs.
'use strict';

(() => {
  const fs = require('fs');
  const util = require('util');
  const vm = require('vm');

  const [REQUESTS, REPLIES, HEADER_BYTES] = [3, 4, 8];
  const [FINISHED, STOPPED, DOUBTFUL, UNFIT] = [0, 1, 2, 4];
  // Node reads stdin in pieces of this size, and a program can tell where they end.
  const CHUNK_BYTES = 65536;

  // Evaluated inside each context, so it sees nothing of this file.
  function imitateNode(host, program) {
    const only = (name, known) =>
      new Proxy(known, {
        get: (_, key) => (key in known ? known[key] : host.unfit(`${name}.${String(key)}`)),
        set: (_, key) => host.unfit(`${name}.${String(key)}`),
      });
    const emitter = (name, events, members) => {
      const listeners = new Map(events.map((event) => [event, []]));
      const on = (event, listener) => {
        (listeners.get(event) ?? host.unfit(`the event ${event} of ${name}`)).push(listener);
        return self;
      };
      const self = only(name, { ...members, on });
      const emit = (event, ...values) => [...listeners.get(event)].forEach((listener) => listener.apply(self, values));
      return { self, on, emit, isHeard: (event) => listeners.get(event).length > 0 };
    };
    const output = (name, descriptor) =>
      only(name, {
        write: (text, ...rest) =>
          typeof text === 'string' && rest.length === 0 ? host.write(descriptor, text) : host.unfit(`${name}.write`),
      });
    const log = (descriptor) => (...values) => void host.write(descriptor, host.format(...values) + '\n');

    let isText = false;
    const stdin = emitter('process.stdin', ['data', 'end'], {
      fd: 0,
      resume: () => stdin.self,
      setEncoding: (encoding) => ((isText = /^(utf-?8|ascii)$/i.test(encoding) || host.unfit('setEncoding')), stdin.self),
    });

    function createInterface(options) {
      if (options.input !== stdin.self || options.terminal || stdin.isHeard('data')) host.unfit('readline');
      let isClosed = false;
      const close = () => {
        if (isClosed) host.doubt();
        isClosed = true;
        lines.emit('close');
      };
      const lines = emitter('readline', ['line', 'close'], { close, [Symbol.asyncIterator]: iterate });
      function iterate() {
        const [queued, waiting] = [[], []];
        const offer = (step) => (waiting.length > 0 ? waiting.shift()(step) : queued.push(step));
        const end = { value: undefined, done: true };
        lines.on('line', (value) => isClosed || offer({ value, done: false }));
        lines.on('close', () => waiting.splice(0).forEach((resolve) => resolve(end)));
        const next = () =>
          new Promise((resolve) => (queued.length > 0 || isClosed ? resolve(queued.shift() ?? end) : waiting.push(resolve)));
        return { next };
      }
      stdin.on('data', (chunk) => {
        const parts = chunk.toString().split('\n');
        if (parts.pop() !== '') host.doubt();
        parts.forEach((line) => lines.emit('line', line));
      });
      stdin.on('end', () => isClosed || close());
      return lines.self;
    }

    const modules = {
      fs: only('fs', { readFileSync: host.readFile, existsSync: host.exists }),
      readline: only('readline', { createInterface }),
      path: only('path', { join: host.joinPath }),
    };
    const require = (name) => modules[name.replace(/^node:/, '')] ?? host.unfit(`the module ${name}`);
    const module = only('module', { exports: {} });
    require.main = module;
    globalThis.global = globalThis;
    globalThis.console = only('console', { log: log(1), info: log(1), error: log(2), warn: log(2) });
    globalThis.process = only('process', {
      argv: [...host.argv],
      env: { ...host.environment },
      platform: host.platform,
      exit: host.exit,
      stdin: stdin.self,
      stdout: output('process.stdout', 1),
      stderr: output('process.stderr', 2),
    });
    for (const name of host.missingGlobals) {
      const set = (value) => Object.defineProperty(globalThis, name, { value, writable: true });
      Object.defineProperty(globalThis, name, { configurable: true, get: () => host.unfit(name), set });
    }

    // Promises settle between the steps, as they do between turns of the event loop.
    return (function* steps() {
      yield () => program.call(module.exports, module.exports, require, module, host.argv[1], host.folder);
      if (!stdin.isHeard('data') && !stdin.isHeard('end')) return;
      if (!stdin.isHeard('data')) host.doubt();
      const chunk = host.readChunk();
      if (chunk.length > 0) yield () => stdin.emit('data', isText ? chunk.toString() : chunk);
      yield () => stdin.emit('end');
    })();
  }

  const path = process.argv[1];
  const source = fs.readFileSync(path, 'utf8').replace(/^#!/, '//');
  const newContext = () => vm.createContext(vm.constants?.DONT_CONTEXTIFY ?? {}, { microtaskMode: 'afterEvaluate' });
  const imitation = new vm.Script(`'use strict'; (${imitateNode})`);
  const takeStep = new vm.Script('counterex$step()');
  let current;

  function reply(kind, status = 0, microseconds = 0) {
    fs.writeSync(REPLIES, new BigInt64Array([kind, status, microseconds, 0].map(BigInt)));
  }

  function compileProgram() {
    try {
      if (path.endsWith('.mjs') || /\bimport\s*\(/.test(source)) throw new SyntaxError();
      return new vm.Script(`(function (exports, require, module, __filename, __dirname) {${source}\n})`, { filename: path });
    } catch {
      fs.writeSync(2, 'it uses ES modules\n');
      reply(UNFIT);
      return process.exit();
    }
  }

  // The globals of Node that the source mentions. `node -e` adds one for each built-in module.
  function missingGlobals() {
    const provided = new Set([
      ...vm.runInContext('Object.getOwnPropertyNames(globalThis)', newContext()),
      ...require('module').builtinModules.filter((name) => name !== 'crypto'),
      ...['global', 'process', 'require', 'module', 'exports', '__filename', '__dirname'],
    ]);
    return Object.getOwnPropertyNames(globalThis).filter((name) => !provided.has(name) && source.includes(name));
  }

  // The first ending counts; the program may catch what is thrown here, but is no longer heard.
  function end(kind, status = 0) {
    current.ending ??= { kind, status };
    throw current;
  }

  function flush(descriptor) {
    const bytes = Buffer.from(current.pending[descriptor]);
    current.pending[descriptor] = '';
    for (let written = 0; written < bytes.length; ) written += fs.writeSync(descriptor, bytes, written);
  }

  function write(descriptor, text) {
    if (current.ending) throw current;
    current.pending[descriptor] += text;
    if (current.pending[descriptor].length > CHUNK_BYTES) flush(descriptor);
    return true;
  }

  const program = compileProgram();
  const host = {
    write,
    format: util.format,
    readFile: fs.readFileSync,
    exists: fs.existsSync,
    joinPath: require('path').join,
    platform: process.platform,
    environment: { ...process.env },
    folder: require('path').dirname(path),
    missingGlobals: missingGlobals(),
    doubt: () => end(DOUBTFUL),
    exit: (status = 0) => (Number.isInteger(status) ? end(FINISHED, (status & 0xff) << 8) : end(DOUBTFUL)),
    unfit: (feature) => write(2, `\nit uses ${feature}\n`) && end(UNFIT),
    readChunk() {
      const chunk = fs.readFileSync(0);
      return chunk.length < CHUNK_BYTES && !/[^\t\n -~]/.test(chunk.latin1Slice()) ? chunk : end(DOUBTFUL);
    },
  };

  function runCase(args) {
    const context = newContext();
    const argv = [process.execPath, path, ...args];
    try {
      for (const step of imitation.runInContext(context)({ ...host, argv }, program.runInContext(context))) {
        context.counterex$step = step;
        takeStep.runInContext(context, { breakOnSigint: true, displayErrors: false });
        if (current.ending) break;
      }
    } catch (error) {
      current.ending ??= { kind: error?.code === 'ERR_SCRIPT_EXECUTION_INTERRUPTED' ? STOPPED : DOUBTFUL };
    }
  }

  function readRequest(buffer) {
    for (;;) {
      try {
        return buffer.subarray(0, fs.readSync(REQUESTS, buffer));
      } catch (error) {
        if (error.code !== 'EINTR') throw error;
      }
    }
  }

  async function serve() {
    const buffer = Buffer.alloc(4096);
    // The judge stops a case with SIGINT, which may come just after it has ended.
    process.on('SIGINT', () => {});
    process.on('unhandledRejection', () => (current.ending ??= { kind: DOUBTFUL }));
    reply(FINISHED);
    for (let request; (request = readRequest(buffer)).length > 0; ) {
      const before = process.cpuUsage();
      current = { pending: ['', '', ''], ending: undefined };
      runCase(request.subarray(HEADER_BYTES).toString().split('\0').slice(0, -1));
      // Rejections are reported only when control returns to the event loop.
      await new Promise(setImmediate);
      [1, 2].forEach(flush);
      const { user, system } = process.cpuUsage(before);
      reply(current.ending?.kind ?? FINISHED, current.ending?.status, user + system);
    }
  }

  serve().finally(() => process.exit(1));
})();
