#!/usr/bin/env node
// Loads the chunks of dist/ with the bytecode that the build saved for them. Node 20 has no compile cache of
// its own, and this file is CommonJS because starting the ESM loader alone is a tenth of a cached commit.
const { existsSync, readFileSync } = require('node:fs');
const { join } = require('node:path');
const { pathToFileURL } = require('node:url');
const { Script } = require('node:vm');

const dist = join(__dirname, '..', 'dist');
const bytecode = join(dist, `v8-${process.versions.v8}-${process.arch}`);
const hasBytecode = existsSync(bytecode);
const distUrl = pathToFileURL(dist).href;
const chunks = new Map();

function load(name) {
  if (!name.startsWith('./')) return require(name);
  if (!chunks.has(name)) {
    const filename = distUrl + name.slice(1);
    const cachedData = hasBytecode ? readFileSync(`${bytecode}/${name}`) : undefined;
    const script = new Script(readFileSync(`${dist}/${name}`, 'utf8'), { filename, cachedData });
    const chunk = { exports: {} };
    script.runInThisContext()(chunk, chunk.exports, load, filename);
    chunks.set(name, chunk.exports);
  }
  return chunks.get(name);
}

if (existsSync(join(dist, 'build-id'))) load('./main.js');
else {
  console.error(`specgate is not built. Run "npm ci" in ${join(__dirname, '..')}.`);
  process.exitCode = 2;
}
