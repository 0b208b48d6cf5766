import { feature } from './features.js';
import { installHooks } from './guard.js';
import { scratchRepo } from './repo.js';

export const IDS = ['add', 'total', 'tax', 'refund'];

/** Each run of it adds a line to `../runs`. */
export const testOf = (id, how = 'test') => `const test = require('node:test');
${how}('${id} gives 2', () => {
  require('node:fs').appendFileSync('../runs', '${id}\\n');
  require('node:assert').equal(require('../src/${id}.js'), 2);
});
`;
export const code = (id, value = 2) => ({ [`src/${id}.js`]: `module.exports = ${value};\n` });
export const built = (id, value) => ({ ...code(id, value), [`tests/${id}.test.js`]: testOf(id) });
export const done = (...ids) => ({
  'features.json': IDS.map((id) => feature(id, { passes: ids.includes(id) })),
});

/** A guarded project with four features to build. `runs` gives the tests that ran since it was last called. */
export function shop(t, files = {}) {
  const repo = installHooks(scratchRepo(t, { '../runs': '' }).record({ ...done(), ...files }));
  repo.runs = () => {
    const ran = repo.read('../runs').split('\n').filter(Boolean);
    repo.write({ '../runs': '' });
    return ran.sort();
  };
  return repo;
}
