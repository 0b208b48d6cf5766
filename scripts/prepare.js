import { execSync } from 'node:child_process';
import { existsSync, mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';

const { npm_config_global: isGlobal, npm_command: command, CI } = process.env;

// For a global install from a git URL, npm runs this without first installing what the build needs.
if (isGlobal && !existsSync('node_modules')) {
  execSync('npm ci --global=false --prefix=. --include=dev --ignore-scripts', { stdio: 'inherit' });
}
await import('./build.js');

// Packing or installing the package elsewhere must leave the clone's git settings alone. CI makes no commits.
if (!isGlobal && command !== 'pack' && !CI && existsSync('.git')) {
  (await import('husky')).default();
  // This repository is the package, so its hooks find specgate through the note that init would leave.
  const notes = join(execSync('git rev-parse --git-common-dir', { encoding: 'utf8' }).trim(), 'specgate');
  mkdirSync(notes, { recursive: true });
  writeFileSync(join(notes, 'home'), `${process.cwd()}\n${dirname(process.execPath)}\n`);
}
