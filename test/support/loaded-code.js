import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';

/** Text that only remark-parse's code has. */
export const REMARK_PARSE = 'listItemPrefixWhitespace';

const SPY = `
const fs = require('node:fs');
const { readFileSync } = fs;
fs.readFileSync = (path, ...rest) => {
  if (String(path).endsWith('.js')) fs.appendFileSync(__filename + '.log', path + '\\n');
  return readFileSync(path, ...rest);
};`;

/** The source of all that Node loads while `run` runs its commands with the options that it is given. */
export function codeLoadedBy(repo, run) {
  const spy = join(repo.home, 'spy.cjs');
  writeFileSync(spy, SPY);
  writeFileSync(`${spy}.log`, '');
  run({ env: { NODE_OPTIONS: `--require "${spy}"` } });
  const paths = readFileSync(`${spy}.log`, 'utf8').split('\n').filter(Boolean);
  return paths.map((path) => readFileSync(path, 'utf8')).join('\n');
}
