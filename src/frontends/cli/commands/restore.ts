import { relative } from 'node:path';
import { printable } from '../../../core/escape.ts';
import { openWorkspace, requireRepository } from '../../../engine/workspace.ts';
import { uncommittedChanges } from '../../../guard/judge/uncommitted.ts';
import { restore } from '../../../guard/restore/restore.ts';
import { uncommittedText } from '../../../terminal/changes.ts';
import { paintFor, print } from '../../../terminal/output.ts';
import { type Command, defineCommand } from '../command.ts';

export const command: Command = defineCommand({
  details:
    'It mends both the working tree and the index, keeps the "passes" flips, and saves a copy of what it undoes.\nA change that a person has approved stays.',
  options: {},
  examples: ['specgate restore'],
  async run() {
    const workspace = await openWorkspace(process.cwd());
    const areas = await uncommittedChanges(workspace, 'restore');
    if (areas.length === 0) {
      print('Nothing to restore: no uncommitted change is waiting for approval.');
      return 0;
    }
    const folder = await restore(requireRepository(workspace, 'restore'), areas);
    print(
      `Undid these changes, and kept the flip of each feature that is still the same one:\n${uncommittedText(areas, paintFor(process.stdout))}`,
    );
    print(`The files as they were are saved in ${printable(relative(process.cwd(), folder))}`);
    return 0;
  },
});
