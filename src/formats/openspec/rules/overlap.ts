import { groupBy } from '../../../core/collections.ts';
import { nameOf } from '../../../core/paths.ts';
import type { Rule } from '../../../core/rule.ts';
import { collapseSpace, quote } from '../../../core/words.ts';
import type { Delta, Operation } from '../read/delta.ts';
import type { OpenSpecModel } from '../read/model.ts';
import { type Named, textOf } from '../read/requirements.ts';
import { deltaOf, requirement, VALID_SPEC } from './examples.ts';
import { onChange } from './scope.ts';

interface Effect {
  entry: Named;
  operation: Operation;
  /** What the requirement is afterwards. */
  result: string;
}

function effectsOf({ added, modified, removed, renamed }: Delta): Effect[] {
  return [
    ...added.map((entry): Effect => ({ entry, operation: 'ADDED', result: collapseSpace(textOf(entry)) })),
    ...modified.map(
      (entry): Effect => ({ entry, operation: 'MODIFIED', result: collapseSpace(textOf(entry)) }),
    ),
    ...removed.map((entry): Effect => ({ entry, operation: 'REMOVED', result: '' })),
    ...renamed.map(({ from, to }): Effect => ({ entry: from, operation: 'RENAMED', result: to.name })),
  ];
}

/** A change may well build on what another adds. */
function clash(one: Effect, other: Effect): boolean {
  return one.result !== other.result && (one.operation === 'ADDED') === (other.operation === 'ADDED');
}

const twoChanges = (times: string) => ({
  ...deltaOf('MODIFIED', requirement('Alarm', 'The oven SHALL beep twice.')),
  'openspec/changes/add-a-chime/specs/timers/spec.md': `## MODIFIED Requirements\n${requirement('Alarm', `The oven SHALL beep ${times}.`)}`,
  ...VALID_SPEC,
});

export const overlappingChange: Rule<OpenSpecModel> = {
  id: 'openspec/overlapping-change',
  level: 'warning',
  summary: 'No two open changes do different things to one requirement.',
  reason:
    'Archiving replaces the whole requirement, so the change that is archived last undoes the other, or is refused.',
  examples: { bad: twoChanges('three times'), good: twoChanges('twice') },
  check: onChange(function* ({ path, deltas }) {
    for (const delta of deltas) {
      // Of two changes, the later by name reports it.
      const rivals = delta.rivals
        .filter(({ change }) => change < path)
        .flatMap(({ change, delta }) =>
          effectsOf(delta).map((effect) => ({ ...effect, change: nameOf(change) })),
        );
      const byName = groupBy(rivals, ({ entry }) => entry.name);
      for (const effect of effectsOf(delta)) {
        const { file, start, name } = effect.entry;
        const rival = byName.get(name)?.find((each) => clash(each, effect));
        if (!rival) continue;
        const place = `${rival.entry.file.path}:${rival.entry.file.lineAt(rival.entry.start)}`;
        const how = rival.operation === effect.operation ? 'differently' : rival.operation;
        yield {
          file,
          start,
          message: `Found ${quote(name)} ${effect.operation} here, and ${how} in the open change ${quote(rival.change)}.`,
          subject: `${name} ${rival.change}`,
          cause: rival.change,
          fix: `Archive one change and base the other on the result, or merge this with ${place}.`,
        };
      }
    }
  }),
};
