import { CannotCheck } from '../../../core/errors.ts';
import { nameOf } from '../../../core/paths.ts';
import { didYouMean, quote } from '../../../core/words.ts';
import type { Paint } from '../../../report/style.ts';
import { columns } from '../../../terminal/columns.ts';
import { paintFor, print } from '../../../terminal/output.ts';
import { type Command, defineCommand } from '../command.ts';
import { type RuleEntry, ruleCatalogue } from '../rule-catalogue.ts';

const LABEL_COLOURS = { Before: 'cyan', Bad: 'red', Good: 'green' } as const;

function ruleText({ id, level, isConfigurable, summary, reason, examples }: RuleEntry, paint: Paint): string {
  return [
    `${paint('bold', id)}: ${summary}`,
    `Why: ${reason}`,
    ...examples.map(
      ({ label, path, text }) =>
        `${paint(LABEL_COLOURS[label], `${label}:`)} ${path}\n${text.trimEnd().replace(/^(?=.)/gm, '    ')}`,
    ),
    `Level: ${level}. ${isConfigurable ? 'The config sets it under "rules".' : 'The config cannot change it.'}`,
  ].join('\n\n');
}

export const command: Command = defineCommand({
  operands: '[RULE or FORMAT]',
  details: "With a format's name, or with nothing, it lists the rules.",
  options: {},
  examples: ['specgate explain ears/modal', 'specgate explain guard'],
  async run(_values, [asked = '', extra]) {
    if (extra !== undefined) throw new CannotCheck('Name one rule, such as: specgate explain ears/modal');
    const rules = await ruleCatalogue();
    // Reports print the id in brackets, and it may be pasted with them.
    const name = asked.toLowerCase().replace(/^\[|[\]/]$/g, '');
    const found = rules.filter(({ id }) =>
      ['', id, ...id.split('/')].some((each) => each.toLowerCase() === name),
    );
    if (!found[0]) {
      const names = rules.map(({ id }) => (name.includes('/') ? id : nameOf(id)));
      throw new CannotCheck(
        `Unknown rule ${quote(asked)}.${didYouMean(asked, names)}\nFor the list, run: specgate explain`,
      );
    }
    print(
      found[1]
        ? columns(found.map(({ id, summary }) => [id, summary]))
        : ruleText(found[0], paintFor(process.stdout)),
    );
    return 0;
  },
});
