// Node 20 has no compile cache. This keeps each chunk's bytecode from its first use on.
const { accessSync, constants, mkdirSync, readFileSync, renameSync, writeFileSync } = require('node:fs');
const { dirname } = require('node:path');
const { cachedDataVersionTag, setFlagsFromString } = require('node:v8');
const { Script } = require('node:vm');

function compile(filename, saved) {
  const source = `(function(module,exports,require,__filename,__dirname){${readFileSync(filename, 'utf8')}\n})`;
  try {
    return new Script(source, { filename, cachedData: readFileSync(saved) });
  } catch {
    return compileAndSave(source, filename, saved);
  }
}

function compileAndSave(source, filename, saved) {
  try {
    mkdirSync(dirname(saved), { recursive: true });
    accessSync(dirname(saved), constants.W_OK);
    // Every function is compiled now, since the next run may call others. V8 takes bytecode only under the same flags.
    setFlagsFromString('--no-lazy');
    const script = new Script(source, { filename });
    setFlagsFromString('--lazy');
    writeFileSync(`${saved}.${process.pid}`, script.createCachedData());
    renameSync(`${saved}.${process.pid}`, saved);
    return script;
  } catch {
    // A read-only install or a full disk costs only time.
    return new Script(source, { filename });
  }
}

/** A `require` for the chunks in `dist`. */
module.exports = function cachingRequire(dist, compiled) {
  const chunks = new Map();
  return function load(name) {
    if (!name.startsWith('./')) return require(name);
    if (!chunks.has(name)) {
      const [filename, chunk] = [dist + name.slice(1), { exports: {} }];
      const script = compile(filename, `${compiled}/${cachedDataVersionTag()}${name.slice(1)}`);
      script.runInThisContext()(chunk, chunk.exports, load, filename, dist);
      chunks.set(name, chunk.exports);
    }
    return chunks.get(name);
  };
};
