import assert from 'node:assert/strict';
import { test } from 'node:test';
import { sharesOf } from '../../src/live/shares.ts';
import { Watch } from '../support/daemon.js';
import { requirements, SPEC } from '../support/install.js';
import { scratchRepo } from '../support/repo.js';

const filesIn = (folder, count) => Array.from({ length: count }, (_item, index) => `${folder}/${index}`);

test('a small tree is watched whole, and a large one in shares that do not overlap', () => {
  assert.deepEqual(sharesOf(filesIn('src', 2000)), []);
  const paths = [
    ...filesIn('docs', 10),
    ...filesIn('src/a/deep', 1500),
    ...filesIn('src/b', 1500),
    'src/main.js',
  ];
  assert.deepEqual(sharesOf(paths), [['docs', 'src/a'], ['src/b']]);
});

test('the daemon sees saves in a share, in one that was made anew, and outside all of them', async (t) => {
  const others = Object.fromEntries([...filesIn('a', 1001), ...filesIn('b', 1001)].map((path) => [path, '']));
  const repo = scratchRepo(t, { ...others, [SPEC]: requirements() });
  const watch = new Watch(t, repo);
  await watch.next();
  for (const [files, expected] of [
    [{ [SPEC]: requirements('should') }, [false]],
    [{ '.specs': null }, []],
    [{ [SPEC]: requirements() }, [true]],
    [{ [`b/${SPEC}`]: requirements('should') }, [true, false]],
    [{ [`c/${SPEC}`]: requirements() }, [true, false, true]],
  ]) {
    repo.write(files);
    await watch.next(({ specs }) => specs.map(({ ok }) => ok).join() === expected.join());
  }
  assert.equal(watch.stderr, '');
});
