#!/usr/bin/env node
// This file is CommonJS because starting the ESM loader alone is a tenth of a cached commit.
const { readFileSync } = require('node:fs');
const { join } = require('node:path');

const dist = join(__dirname, '..', 'dist');

function readBuildId() {
  try {
    return readFileSync(join(dist, 'build-id'), 'utf8');
  } catch {
    console.error(`specgate is not built. Run "npm ci" in ${join(__dirname, '..')}.`);
    return process.exit(2);
  }
}

// Compiled code is kept beside its source: in a shared temporary folder, others could replace it.
const compiled = join(dist, 'compiled', readBuildId());
const { enableCompileCache } = require('node:module');
if (enableCompileCache) {
  enableCompileCache(compiled);
  require('../dist/main.js');
} else require('./compile-cache.js')(dist, compiled)('./main.js');
