import { lstatSync, mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join, relative } from 'node:path';
import { CannotCheck } from '../../../core/errors.ts';
import { didYouMean, quote } from '../../../core/words.ts';
import { loadSettings } from '../../../engine/settings.ts';
import { openWorkspace } from '../../../engine/workspace.ts';
import { LOCATORS } from '../../../formats/registry.ts';
import { workingTree } from '../../../snapshot/working-tree.ts';
import { print } from '../../../terminal/output.ts';
import { type Command, defineCommand } from '../command.ts';

const SAFE_NAME = /^[\p{L}\p{N}][\p{L}\p{M}\p{N}._-]{0,99}$/u;

export const command: Command = defineCommand({
  operands: 'KIND [NAME]',
  details:
    'Files go under the root of the repository, and none is ever overwritten.\nRun it without KIND to list the kinds.',
  options: {},
  examples: ['specgate new features', 'specgate new ears login'],
  async run(_values, [kind = '', name, extra]) {
    const workspace = await openWorkspace(process.cwd());
    const tree = await workingTree(workspace);
    const { config } = await loadSettings(tree, workspace.cache);
    const locator = LOCATORS.find((each) => each.starterKinds(config).includes(kind));
    if (!locator) {
      const kinds = LOCATORS.flatMap((each) => each.starterKinds(config));
      const fault =
        kind === '' ? 'Say what to start.' : `Unknown kind ${quote(kind)}.${didYouMean(kind, kinds)}`;
      throw new CannotCheck(`${fault} The kinds are: ${kinds.join(', ')}.`);
    }
    if (extra !== undefined || (name !== undefined && !SAFE_NAME.test(name))) {
      throw new CannotCheck('A name is one word of letters, digits, ".", "_" and "-", such as user-login.');
    }

    const files = Object.entries((await locator.open()).starter(kind, name, config));
    for (const [path] of files) {
      if (lstatSync(join(workspace.root, path), { throwIfNoEntry: false })) {
        throw new CannotCheck(`${path} already exists. Nothing was written.`);
      }
      if ((await tree.kind(path)) === 'outside')
        throw new CannotCheck(`${path} leads out of the repository.`);
    }
    for (const [path, text] of files) {
      const target = join(workspace.root, path);
      mkdirSync(dirname(target), { recursive: true });
      writeFileSync(target, text, { flag: 'wx' });
      print(`Wrote ${relative(process.cwd(), target)}`);
    }
    return 0;
  },
});
