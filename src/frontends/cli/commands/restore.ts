import { relative } from 'node:path';
import { printable } from '../../../core/escape.ts';
import { openWorkspace, requireRepository } from '../../../engine/workspace.ts';
import { withEdits } from '../../../guard/compare/change.ts';
import { uncommittedChanges } from '../../../guard/judge/uncommitted.ts';
import { restore } from '../../../guard/restore/restore.ts';
import { putBackText, uncommittedText } from '../../../terminal/changes.ts';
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
    const { folder, left } = await restore(requireRepository(workspace, 'restore'), areas);
    const paint = paintFor(process.stdout);
    const undone = areas
      .map((area) => ({
        ...area,
        changes: area.changes.flatMap(
          (change) =>
            withEdits(
              change,
              change.edits.filter((edit) => !left.includes(edit)),
            ) ?? [],
        ),
      }))
      .filter(({ changes }) => changes.length > 0);
    if (folder !== undefined) {
      print(
        `Undid these changes, and kept the flip of each feature that is still the same one:\n${uncommittedText(undone, paint)}`,
      );
      print(`The files as they were are saved in ${printable(relative(process.cwd(), folder))}`);
    }
    if (left.length > 0)
      print(`Left these as they are, since undoing them would lose other work:\n${putBackText(left, paint)}`);
    return left.length > 0 ? 1 : 0;
  },
});
