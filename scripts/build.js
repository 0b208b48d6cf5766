import { createHash } from 'node:crypto';
import { cpSync, mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { build } from 'rolldown';
import { licenceNotices } from './licences.js';

const root = join(import.meta.dirname, '..');
const outdir = join(root, 'dist');
const modules = join(root, 'node_modules');
const BUILD_ID_STAND_IN = '<specgate build id>';

const GRAMMARS = 'c-sharp cpp go java javascript php python ruby rust tsx typescript'.split(' ');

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
  // The reader of references loads this only for a URL, and follows none here.
  external: ['undici'],
  resolve: { mainFields: ['module', 'main'], alias: { debug: join(import.meta.dirname, 'no-debug.cjs') } },
  transform: {
    target: 'node20.19',
    define: {
      'process.env.SPECGATE_BUILD_ID': JSON.stringify(BUILD_ID_STAND_IN),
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

rmSync(outdir, { recursive: true, force: true });
mkdirSync(join(outdir, 'grammars'), { recursive: true });
for (const { fileName, code } of output)
  writeFileSync(join(outdir, fileName), code.replace(BUILD_ID_STAND_IN, buildId));
writeFileSync(join(outdir, 'package.json'), '{ "type": "commonjs" }\n');

// The OpenAPI validator reads these from beside its code.
cpSync(join(modules, '@seriousme/openapi-schema-validator/schemas'), join(outdir, 'schemas'), {
  recursive: true,
});

const treeSitter = join(modules, '@vscode/tree-sitter-wasm/wasm');
for (const name of ['tree-sitter.js', 'tree-sitter.wasm'])
  cpSync(join(treeSitter, name), join(outdir, 'grammars', name));
// Grammars are mostly tables, which shrink to a tenth.
for (const name of GRAMMARS) {
  const packed = gzipSync(readFileSync(join(treeSitter, `tree-sitter-${name}.wasm`)));
  writeFileSync(join(outdir, 'grammars', `${name}.wasm.gz`), packed);
}

const bundled = [treeSitter, ...output.flatMap(({ moduleIds }) => moduleIds)];
writeFileSync(join(outdir, 'THIRD-PARTY-NOTICES.txt'), licenceNotices(bundled));
// Last, since a running daemon takes it as the sign that an upgrade is complete.
writeFileSync(join(outdir, 'build-id'), buildId);
