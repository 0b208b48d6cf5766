import { execSync } from 'node:child_process';
import { existsSync } from 'node:fs';

const { npm_config_global: isGlobal, npm_command: command, CI } = process.env;

// For a global install from a git URL, npm runs this without first installing what the build needs.
if (isGlobal && !existsSync('node_modules')) {
  execSync('npm ci --global=false --prefix=. --include=dev --ignore-scripts', { stdio: 'inherit' });
}
await import('./build.js');

// Packing or installing the package elsewhere must leave the clone's git settings alone. CI makes no commits.
if (!isGlobal && command !== 'pack' && !CI) (await import('husky')).default();
