import assert from 'node:assert/strict';
import { test } from 'node:test';
import { isDeepStrictEqual } from 'node:util';
import fc from 'fast-check';
import { TextFile } from '../../../src/core/text-file.ts';
import { carryFlips } from '../../../src/guard/restore/carry-flips.ts';
import { guardFindings } from '../../support/guard-findings.js';

const RULES = { mutable: [], isNamed: false };
const RUNS = { seed: 7, numRuns: 500 };
// So few texts that descriptions, steps and whole features repeat.
const text = fc.constantFrom('Log in', 'Log out', 'Say "passes": true', 'é 日本 😀', '');
const entry = fc.record(
  { description: text, steps: fc.array(text, { maxLength: 4 }), passes: fc.boolean() },
  { noNullPrototype: true },
);
const lists = fc
  .tuple(
    fc.array(entry, { minLength: 1, maxLength: 7 }),
    fc.constantFrom('none', 'string', 'number'),
    fc.constantFrom('', 'features', 'userStories', 'stories'),
    fc.constantFrom('features.json', 'app/feature_list.json', 'prd.json'),
  )
  .map(([entries, ids, key, path]) => {
    const features = entries.map((each, id) =>
      ids === 'none' ? each : { id: ids === 'string' ? `f${id}` : id, ...each },
    );
    return { path, key, data: key ? { project: 'Shop', [key]: features } : features };
  });
const featuresOf = (data, key) => (key ? data[key] : data);

const reversedKeys = (_key, value) =>
  value?.constructor === Object ? Object.fromEntries(Object.entries(value).reverse()) : value;
const layouts = fc.constantFrom(
  (data) => JSON.stringify(data),
  (data) => `${JSON.stringify(data, reversedKeys, 4)}\n`,
  (data) => `\ufeff${JSON.stringify(data, null, '\t').replaceAll('\n', '\r\n')}`,
  (data) =>
    JSON.stringify(data, null, 1).replace(
      /[\u0080-\uffffp]/g,
      (each) => `\\u${each.charCodeAt(0).toString(16).padStart(4, '0')}`,
    ),
);
const flips = fc.array(fc.boolean(), { minLength: 8, maxLength: 8 });

function flipped(data, key, values) {
  const copy = structuredClone(data);
  for (const [index, feature] of featuresOf(copy, key).entries()) feature.passes = values[index];
  return copy;
}

/** Every place in the data but a feature's `passes`, as its holder and key. */
function places(holder) {
  return Object.keys(holder)
    .filter((key) => key !== 'passes')
    .flatMap((key) => [[holder, key], ...(typeof holder[key] === 'object' ? places(holder[key]) : [])]);
}

const mutations = fc.constantFrom(
  (holder, key) =>
    Object.assign(holder, { [key]: typeof holder[key] === 'string' ? `${holder[key]} ` : null }),
  (holder, key) => (Array.isArray(holder) ? holder.splice(key, 1) : delete holder[key]),
  (holder, key) =>
    Array.isArray(holder) ? holder.splice(key, 0, holder[key]) : Object.assign(holder, { extra: 0 }),
  (holder, key) =>
    Array.isArray(holder)
      ? holder.push(...holder.splice(key, 1))
      : Object.assign(holder, { [key]: [holder[key]] }),
);
const guarded = async (path, before, after) =>
  (await guardFindings({ [path]: before }, { [path]: after })).filter(
    ({ rule }) => rule === 'guard/list-changed',
  );

test('no change of passes or of formatting is a guarded change', () =>
  fc.assert(
    fc.asyncProperty(lists, flips, layouts, layouts, async ({ path, key, data }, values, was, is) => {
      assert.deepEqual(await guarded(path, was(data), is(flipped(data, key, values))), []);
    }),
    RUNS,
  ));

test('any other single mutation is a guarded change, which restore undoes', () =>
  fc.assert(
    fc.asyncProperty(
      lists,
      flips,
      layouts,
      mutations,
      fc.nat(),
      async ({ path, key, data }, values, layout, mutate, pick) => {
        const mutated = flipped(data, key, values);
        const all = places(mutated);
        mutate(...all[pick % all.length]);
        const definition = (each) =>
          JSON.stringify(each, (name, value) => (name === 'passes' ? undefined : value));
        fc.pre(!isDeepStrictEqual(definition(mutated), definition(data)));
        assert.notDeepEqual(await guarded(path, layout(data), layout(mutated)), []);

        const restored = carryFlips(
          Buffer.from(layout(data)),
          new TextFile(path, JSON.stringify(mutated)),
          RULES,
        );
        const blank = (each) => each.replace(/true|false/g, '');
        assert.equal(blank(Buffer.from(restored).toString()), blank(layout(data)));
      },
    ),
    RUNS,
  ));

test('a list with any piece cut out or put in never crashes the guard or restore', () =>
  fc.assert(
    fc.asyncProperty(
      lists,
      fc.nat(),
      fc.nat(20),
      fc.string({ unit: fc.constantFrom(...'{}[]",:/*\\1 ') }),
      async ({ path, data }, at, length, junk) => {
        const sound = JSON.stringify(data);
        const broken = sound.slice(0, at % sound.length) + junk + sound.slice((at % sound.length) + length);
        await guarded(path, broken, sound);
        const restored = Buffer.from(
          carryFlips(Buffer.from(sound), new TextFile(path, broken), RULES),
        ).toString();
        await guarded(path, sound, broken);
        assert.deepEqual(await guarded(path, sound, restored), []);
      },
    ),
    RUNS,
  ));
