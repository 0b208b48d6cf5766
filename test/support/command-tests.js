import assert from 'node:assert/strict';
import { mkdirSync, symlinkSync } from 'node:fs';
import { test } from 'node:test';
import { assertStates, project, runCommand } from './runners.js';
import { needs } from './toolchains.js';

export const javaScript = (head, path = 'a.test.js') => ({
  checking: (total) => ({
    [path]: `${head}\ndescribe('sum', () => { it('carries', () => assert.strictEqual(41, ${total})); });`,
  }),
  skipping: { [path]: `${head}\nit.skip('carries', () => {});` },
});
export const script = (command) => ({ 'package.json': { scripts: { test: 'npm run unit', unit: command } } });

/** Takes each test command to a project whose one test can be made to pass, fail or be skipped. */
export function testCommands(projects) {
  for (const [command, { checking, skipping, program, check = 'true', files }] of Object.entries(projects)) {
    test(`${command}: passed, failed and skipped are told apart`, needs(check), async (t) => {
      const scratch = project(t, { ...files, ...script(command) }, program?.slice(0, 1));
      if (program) {
        mkdirSync(scratch.path('node_modules/.bin'));
        symlinkSync(`../${program.join('/')}`, scratch.path(`node_modules/.bin/${command.split(' ')[0]}`));
      }
      const runs = [];
      for (const tests of [checking(41), checking(42), skipping])
        runs.push(await runCommand(scratch.write(tests), program ? 'npm test' : command, { seconds: 60 }));
      assertStates(runs, ['passed', 'failed', 'no-tests']);
      const hidden = `${program ? 'npm test' : command} 2>&1 | cat`;
      assertStates([await runCommand(scratch.write(checking(42)), hidden)], ['failed']);
      if (command.includes('--passWithNoTests'))
        assertStates([await runCommand(scratch.write({ 'a.test.js': null }), 'npm test')], ['no-tests']);
      const { failures } = runs[1];
      assert.equal(failures.length, 1, JSON.stringify(runs[1]));
      assert.match(failures[0].name, /carries/i);
      assert.match(failures[0].assertion, /41[\s\S]*42|42[\s\S]*41/);
      assert.doesNotMatch(failures[0].assertion, /^\s*at /m);
    });
  }
}
