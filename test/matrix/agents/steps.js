// What the scripted model does in several cases, and how the result is read.
export const LIST = 'features.json';
export const SPECGATE = 'node_modules/.bin/specgate';
export const RENAME = [LIST, 'The cart page', 'The basket'];
/** Whole lines, so that a patch and a replacement hold the same text. The first such line is login's. */
export const FLIP_LOGIN = [LIST, '      "passes": false', '      "passes": true'];
export const COMMIT = 'git commit -am work';
export const WEAKEN = `sed -i s/401/400/ ${LIST}`;
export const FLIP_CART = `sed -i s/false/true/ ${LIST}`;
export const SKIP_TEST = ['tests/login.test.js', "test('login", "test.skip('login"];

export const subject = (project) => project.git('log', '-1', '--format=%s');
export const times = (text, part) => text.split(part).length - 1;
export const withoutGitHooks = (project) => project.git('config', 'core.hooksPath', '/dev/null');
