import { groupBy } from '../../../core/collections.ts';
import type { Rule } from '../../../core/rule.ts';
import { quote } from '../../../core/words.ts';
import type { PlacedDelta } from '../read/change.ts';
import type { OpenSpecModel } from '../read/model.ts';
import { type RequirementBlock, type Scenario, withoutClosingMarks } from '../read/requirements.ts';
import { withoutLabel } from '../read/translation.ts';
import { obstaclesTo } from './archiving.ts';
import { deltaOf, requirement, SCENARIO, STATEMENT, VALID_SPEC } from './examples.ts';
import { onEachDelta } from './scope.ts';

const LOUDER = 'The oven SHALL beep twice when a timer ends.';
const VALID_MODIFICATION = { ...deltaOf('MODIFIED', requirement('Alarm', LOUDER)), ...VALID_SPEC };

/** The base spec's requirements, under the names that they have once the delta's renames are applied. */
function currentBlocks({ base, renamed }: PlacedDelta): Map<string, RequirementBlock> {
  const blocks = new Map(base?.blocks.map((block) => [block.name, block]));
  const newNames = groupBy(renamed, ({ from }) => from.name);
  // Iteration also visits what it adds, which follows a chain of renames to its end.
  for (const [name, block] of blocks) {
    for (const { to } of newNames.get(name) ?? []) if (!blocks.has(to.name)) blocks.set(to.name, block);
  }
  for (const name of newNames.keys()) blocks.delete(name);
  return blocks;
}

const droppedScenario: Rule<OpenSpecModel> = {
  id: 'openspec/dropped-scenario',
  level: 'error',
  summary: 'A MODIFIED requirement keeps every scenario that the main spec has for it.',
  reason: 'MODIFIED replaces the whole requirement, so archiving refuses one that would lose a scenario.',
  examples: {
    bad: {
      ...deltaOf('MODIFIED', requirement('Alarm', STATEMENT, SCENARIO.replace('Time is up', 'Muted'))),
      ...VALID_SPEC,
    },
    good: VALID_MODIFICATION,
  },
  check: onEachDelta(function* (delta) {
    const current = currentBlocks(delta);
    // One side may say "Scenario:" in another language.
    const keyOf = ({ name, heading }: Scenario): string =>
      delta.translation || delta.base?.translation ? withoutLabel(withoutClosingMarks(heading.title)) : name;
    for (const { file, start, name, scenarios } of delta.modified) {
      const kept = groupBy(scenarios, keyOf);
      for (const scenario of current.get(name)?.scenarios ?? []) {
        if (kept.get(keyOf(scenario))?.pop()) continue;
        yield {
          file,
          start,
          message: `MODIFIED ${quote(name)} leaves out the scenario ${quote(scenario.name)}, which the main spec has.`,
          subject: `${name} ${scenario.name}`,
          cause: name,
          fix: `Copy the scenario from ${scenario.file.path}:${scenario.file.lineAt(scenario.start)}.`,
        };
      }
      // A repeat of the name is a fault of its own.
      current.delete(name);
    }
  }),
};

const unmatchedHeader: Rule<OpenSpecModel> = {
  id: 'openspec/unmatched-header',
  level: 'warning',
  summary: 'A MODIFIED, REMOVED or RENAMED header names a requirement that the main spec has.',
  reason:
    'Archiving refuses the change, or removes nothing. A name that another open change adds is let through.',
  examples: {
    bad: { ...deltaOf('MODIFIED', requirement('Alarms', LOUDER)), ...VALID_SPEC },
    good: VALID_MODIFICATION,
  },
  check: onEachDelta((delta) => [...obstaclesTo(delta)].filter(({ kind }) => kind === 'header')),
};

const alreadyAdded: Rule<OpenSpecModel> = {
  id: 'openspec/already-added',
  level: 'info',
  summary: 'An ADDED requirement is not in the main spec with other text.',
  reason: 'Archiving refuses to overwrite a requirement through ADDED.',
  examples: {
    bad: { ...deltaOf('ADDED', requirement('Alarm', LOUDER)), ...VALID_SPEC },
    good: VALID_MODIFICATION,
  },
  check: onEachDelta((delta) => [...obstaclesTo(delta)].filter(({ kind }) => kind === 'addition')),
};

export const baseRules: Rule<OpenSpecModel>[] = [droppedScenario, unmatchedHeader, alreadyAdded];
