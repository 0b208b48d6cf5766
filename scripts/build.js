import { createHash } from 'node:crypto';
import { readFileSync, rmSync } from 'node:fs';
import { basename, join } from 'node:path';
import { setFlagsFromString } from 'node:v8';
import { Script } from 'node:vm';
import { writeFileSync } from 'atomically';
import { buildSync, transformSync } from 'esbuild';

const root = join(import.meta.dirname, '..');
const outdir = join(root, 'dist');
const BUILD_ID_STAND_IN = '<specgate build id>';
const target = { platform: 'node', target: 'node20.19' };

// Only ESM output can be split into chunks that load on demand.
const { outputFiles } = buildSync({
  ...target,
  absWorkingDir: root,
  entryPoints: { main: 'src/cli/main.ts' },
  outdir,
  write: false,
  bundle: true,
  splitting: true,
  format: 'esm',
  mainFields: ['module', 'main'],
  external: ['@vscode/tree-sitter-wasm', 'husky'],
  define: { 'process.env.SPECGATE_BUILD_ID': JSON.stringify(BUILD_ID_STAND_IN) },
});

// A digest of the bundle itself, so that a change in any source or library retires the cache.
const buildId = outputFiles
  .reduce((hash, file) => hash.update(file.contents), createHash('sha256'))
  .update(readFileSync(join(root, 'package.json')))
  .digest('hex')
  .slice(0, 16);

/** A chunk as the function that bin/specgate.js calls. */
function toFunction(chunk) {
  const { code } = transformSync(chunk.replace(BUILD_ID_STAND_IN, buildId), {
    ...target,
    format: 'cjs',
    supported: { 'dynamic-import': false },
    define: { 'import.meta.url': 'moduleUrl' },
    minifySyntax: true,
    minifyWhitespace: true,
  });
  return `(function(module,require,moduleUrl){'use strict';${code}\n})`;
}

/** V8 takes the bytecode only under the flags that it was saved with, so eager compiling is on just briefly. */
function toBytecode(source) {
  setFlagsFromString('--no-lazy');
  const script = new Script(source);
  setFlagsFromString('--lazy');
  return script.createCachedData();
}

rmSync(outdir, { recursive: true, force: true });
for (const { path, text } of outputFiles) {
  const source = toFunction(text);
  writeFileSync(path, source, { fsync: false });
  writeFileSync(
    join(outdir, `v8-${process.versions.v8}-${process.arch}`, basename(path)),
    toBytecode(source),
    { fsync: false },
  );
}
writeFileSync(join(outdir, 'build-id'), buildId);
