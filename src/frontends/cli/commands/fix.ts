import { getBOMEncoding, legacyHookDecode } from '@exodus/bytes/encoding-lite.js';
import { createTwoFilesPatch, FILE_HEADERS_ONLY } from 'diff';
import { messageOf } from '../../../core/errors.ts';
import { printable } from '../../../core/escape.ts';
import { countSeverity } from '../../../core/finding.ts';
import { plural } from '../../../core/words.ts';
import { verdictsOf } from '../../../engine/checker.ts';
import { type Mended, planFix } from '../../../engine/fix.ts';
import { replaceFile } from '../../../engine/write.ts';
import type { Colour, Paint } from '../../../report/style.ts';
import { paintFor, print, tell } from '../../../terminal/output.ts';
import { type Command, defineCommand } from '../command.ts';
import { checkTargets } from '../targets.ts';

const LINE_COLOURS: Record<string, Colour> = { '+': 'green', '-': 'red', '@': 'cyan' };

function diffText({ path, before, after }: Mended, paint: Paint): string {
  // With its byte-order mark, a first line in the diff is one that git can apply.
  const mark = getBOMEncoding(before) ? '\ufeff' : '';
  const [old, now] = [mark + legacyHookDecode(before), mark + legacyHookDecode(after)];
  const patch = createTwoFilesPatch(`a/${path}`, `b/${path}`, old, now, undefined, undefined, {
    headerOptions: FILE_HEADERS_ONLY,
  });
  return patch.replace(/\n$/, '').replace(/[^\r\n]+|\r(?!\n|$)/g, (line) => {
    const colour = LINE_COLOURS[line.charAt(0)];
    return colour ? paint(colour, printable(line)) : printable(line);
  });
}

export const command: Command = defineCommand({
  operands: '[PATH or SLUG…]',
  details:
    'It makes only the rewrites that cannot change the meaning, and never touches a feature list.\nExit status: 1 if errors remain, 2 if a file could not be rewritten.',
  options: { 'dry-run': { description: 'Print a diff, and write nothing' } },
  examples: ['specgate fix --dry-run', 'specgate fix login'],
  async run({ 'dry-run': isDryRun }, targets) {
    const { workspace, checker, outcomes } = await checkTargets(targets);
    const { files, refusals, remaining } = await planFix(checker, outcomes);
    for (const file of files) {
      try {
        if (!isDryRun) replaceFile(workspace.root, file.path, file.before, file.after);
        print(isDryRun ? diffText(file, paintFor(process.stdout)) : `Fixed ${printable(file.path)}`);
      } catch (error) {
        refusals.set(file.path, messageOf(error));
      }
    }
    for (const [path, reason] of refusals) tell(printable(`specgate: ${path} was not rewritten. ${reason}`));
    if (refusals.size > 0) return 2;

    const mended = verdictsOf(outcomes).flatMap(({ findings }) => findings).length - remaining.length;
    const errors = countSeverity(remaining, 'error');
    const done = `${isDryRun ? 'Would mend' : 'Mended'} ${plural(mended, 'finding')} in ${plural(files.length, 'file')}.`;
    const left =
      errors > 0 ? ` That leaves ${plural(errors, 'error')} for the author; see: specgate check` : '';
    (isDryRun ? tell : print)((files.length > 0 ? done : 'Found nothing that is safe to rewrite.') + left);
    return errors > 0 ? 1 : 0;
  },
});
