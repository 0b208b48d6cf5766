// Stages each recorded edit of a feature list under its real name, and asks whether it is a guarded change.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { rulesOf, Scratch } from '../../test/support/repo.js';

/** Worked out apart from specgate's own comparison, which it is there to check. */
function differsBeyondMutable(path, before, after) {
  const mutable = path.endsWith('prd.json') ? ['passes', 'notes'] : ['passes'];
  const read = (bytes) => JSON.parse(bytes, (key, value) => (mutable.includes(key) ? undefined : value));
  return !isDeepStrictEqual(read(before), read(after));
}

export function judgeEdits(corpus) {
  const folder = join(corpus, 'feature-edits');
  const rows = readFileSync(join(folder, 'edits.tsv'), 'utf8').trim().split('\n').slice(1);
  return rows.map((row) => {
    const [id, path] = [row.split('\t')[0], row.split('\t').at(-1)];
    const [before, after] = ['before.json', 'after.json'].map((name) => readFileSync(join(folder, id, name)));
    const repo = new Scratch();
    try {
      repo.git('init', '--quiet');
      repo
        .record({ [path]: before })
        .write({ [path]: after })
        .git('add', '-A');
      const isGuarded = rulesOf(repo.check(['--staged']), 'error').includes('guard/list-changed');
      return { id, isGuarded, shouldBeGuarded: differsBeyondMutable(path, before, after) };
    } finally {
      repo.remove();
    }
  });
}
