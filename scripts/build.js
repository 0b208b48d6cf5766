import { createHash } from 'node:crypto';
import { readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { build } from 'esbuild';

const root = join(import.meta.dirname, '..');
const outdir = join(root, 'dist');

const options = {
  absWorkingDir: root,
  entryPoints: { main: 'src/cli/main.ts' },
  outdir,
  bundle: true,
  splitting: true,
  format: 'esm',
  platform: 'node',
  target: 'node20.19',
  mainFields: ['module', 'main'],
  external: ['@vscode/tree-sitter-wasm', 'husky'],
  minifySyntax: true,
  minifyWhitespace: true,
  // Bundled CommonJS libraries call require() for Node's own modules.
  banner: {
    js: "import{createRequire as __createRequire}from'node:module';const require=__createRequire(import.meta.url);",
  },
};

// The id is a digest of the bundle itself, so a change in any source or library retires the cache.
const { outputFiles } = await build({ ...options, write: false });
const buildId = outputFiles
  .reduce((hash, file) => hash.update(file.contents), createHash('sha256'))
  .update(readFileSync(join(root, 'package.json')))
  .digest('hex')
  .slice(0, 16);

rmSync(outdir, { recursive: true, force: true });
await build({ ...options, define: { 'process.env.SPECGATE_BUILD_ID': JSON.stringify(buildId) } });
writeFileSync(join(outdir, 'build-id'), buildId);
