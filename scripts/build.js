import { createHash } from 'node:crypto';
import { mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setFlagsFromString } from 'node:v8';
import { Script } from 'node:vm';
import { build } from 'rolldown';

const root = join(import.meta.dirname, '..');
const outdir = join(root, 'dist');
const bytecodeDir = join(outdir, `v8-${process.versions.v8}-${process.arch}`);
const BUILD_ID_STAND_IN = '<specgate build id>';

/** Each file costs a third of a millisecond to load, so what is always used together is kept together. */
const CHUNKS = {
  engine:
    /src[\\/](?:engine[\\/](?:checker|commit|workspace)|snapshot[\\/][\w-]+|frontends[\\/]cli[\\/]command|terminal[\\/]output)\.ts$/,
  english: /src[\\/]english[\\/](?:language|word-list|word-forms)\.ts$/,
  guard: /src[\\/]guard[\\/]judge[\\/](?:pending|staged)\.ts$/,
};

const { output } = await build({
  cwd: root,
  input: { main: 'src/frontends/cli/main.ts' },
  platform: 'node',
  // These read files of their own package.
  external: ['@vscode/tree-sitter-wasm', '@seriousme/openapi-schema-validator'],
  resolve: { mainFields: ['module', 'main'], alias: { debug: join(import.meta.dirname, 'no-debug.cjs') } },
  transform: {
    target: 'node20.19',
    define: {
      'process.env.SPECGATE_BUILD_ID': JSON.stringify(BUILD_ID_STAND_IN),
      'import.meta.url': 'chunkUrl',
    },
  },
  write: false,
  output: {
    format: 'cjs',
    strict: true,
    dynamicImportInCjs: false,
    // Names stay, so that a stack trace can be read.
    minify: { mangle: false },
    codeSplitting: { groups: Object.entries(CHUNKS).map(([name, test]) => ({ name, test })) },
  },
});

// A digest of the bundle itself, so that a change in any source or library retires the cache.
const buildId = output
  .reduce((hash, chunk) => hash.update(chunk.code), createHash('sha256'))
  .update(readFileSync(join(root, 'package.json')))
  .digest('hex')
  .slice(0, 16);

/** V8 takes the bytecode only under the flags that it was saved with, so eager compiling is on just briefly. */
function toBytecode(source) {
  setFlagsFromString('--no-lazy');
  const script = new Script(source);
  setFlagsFromString('--lazy');
  return script.createCachedData();
}

rmSync(outdir, { recursive: true, force: true });
mkdirSync(bytecodeDir, { recursive: true });
for (const { fileName, code } of output) {
  // The function that bin/specgate.js calls.
  const source = `(function(module,exports,require,chunkUrl){${code.replace(BUILD_ID_STAND_IN, buildId)}\n})`;
  writeFileSync(join(outdir, fileName), source);
  writeFileSync(join(bytecodeDir, fileName), toBytecode(source));
}
writeFileSync(join(outdir, 'build-id'), buildId);
