import { openWorkspace, requireRepository } from '../../../engine/workspace.ts';
import { uncommittedChanges } from '../../../guard/judge/uncommitted.ts';
import { restore } from '../../../guard/restore/restore.ts';
import { restoredText } from '../../../terminal/changes.ts';
import { paintFor, print } from '../../../terminal/output.ts';
import { type Command, defineCommand } from '../command.ts';

export const command: Command = defineCommand({
  details:
    'It mends both the working tree and the index, keeps the "passes" flips, and saves a copy of what it undoes.\nA change that a person has approved stays, and so does the honest part of an edited test or spec.\nExit status: 1 if something is left to put back by hand.',
  options: {},
  examples: ['specgate restore'],
  async run() {
    const workspace = await openWorkspace(process.cwd());
    const areas = await uncommittedChanges(workspace, 'restore');
    if (areas.length === 0) {
      print('Nothing to restore: no uncommitted change is waiting for approval.');
      return 0;
    }
    const restored = await restore(requireRepository(workspace, 'restore'), areas);
    print(restoredText(areas, restored, process.cwd(), paintFor(process.stdout)));
    return restored.left.length > 0 || restored.stillStaged ? 1 : 0;
  },
});
