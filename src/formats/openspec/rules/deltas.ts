import type { Rule } from '../../../core/rule.ts';
import { quote } from '../../../core/words.ts';
import { entriesOfDelta } from '../read/delta.ts';
import type { OpenSpecModel } from '../read/model.ts';
import { whyUnseen } from '../read/outline.ts';
import { fold, type Named, requirementHeadings, requirementName } from '../read/requirements.ts';
import { DELTA_PATH, deltaOf, rename, requirement, VALID_CHANGE } from './examples.ts';
import { onEachDelta } from './scope.ts';

const emptyDelta: Rule<OpenSpecModel> = {
  id: 'openspec/empty-delta',
  level: 'error',
  summary: 'A delta file has an ADDED, MODIFIED, REMOVED or RENAMED section with an entry.',
  reason: 'Archiving reads nothing else, so the file would change nothing.',
  examples: { bad: { [DELTA_PATH]: `## Requirements\n${requirement()}` }, good: VALID_CHANGE },
  check: onEachDelta(function* (delta) {
    if (entriesOfDelta(delta).length > 0 || delta.translation?.sections.length) return;
    const {
      file,
      parts: [part],
    } = delta;
    if (!part) {
      const cause = whyUnseen(delta, /^(?:added|modified|removed|renamed)\b/i);
      const message = `Found no delta section, such as "## ADDED Requirements".${cause}`;
      yield { file, start: 0, message, subject: 'section', fix: '## ADDED Requirements' };
    } else {
      const message = `Found no entry under ${quote(part.heading.title)}.${whyUnseen(delta, /^requirement\b/i)}`;
      const fix =
        part.operation === 'RENAMED'
          ? '- FROM: `### Requirement: <old name>`, then the same with TO:'
          : '### Requirement: <name>';
      yield { file, start: part.heading.start, message, subject: 'entry', fix };
    }
  }),
};

const ignoredRequirement: Rule<OpenSpecModel> = {
  id: 'openspec/ignored-requirement',
  level: 'warning',
  summary: 'Each requirement of a delta file stands in a delta section.',
  reason: 'Archiving drops a requirement under any other "##" heading.',
  examples: {
    bad: deltaOf('ADDED', `${requirement()}\n## Later\n${requirement('Snooze')}`),
    good: VALID_CHANGE,
  },
  check: onEachDelta(({ file, headings, parts }) => {
    // A file without any delta section is an error already.
    if (parts.length === 0) return [];
    const inside = new Set(parts.flatMap((part) => part.headings));
    return requirementHeadings(headings.filter((heading) => !inside.has(heading))).map(({ start, name }) => ({
      file,
      start,
      message: `Found the requirement ${quote(name)} outside every delta section, where archiving ignores it.`,
      cause: 'outside',
      subject: name,
      fix: 'Move it under "## ADDED Requirements" or "## MODIFIED Requirements".',
    }));
  }),
};

const ignoredHeading: Rule<OpenSpecModel> = {
  id: 'openspec/ignored-heading',
  level: 'info',
  summary: 'Each "###" heading under ADDED or MODIFIED reads "Requirement: <name>".',
  reason: 'Any other is not validated, and fails the main spec once archiving has copied it there.',
  examples: { bad: deltaOf('ADDED', `${requirement()}\n### Snooze\n`), good: VALID_CHANGE },
  check: onEachDelta(({ file, parts }) =>
    parts
      .flatMap(({ operation, headings }) =>
        operation === 'ADDED' || operation === 'MODIFIED' ? headings : [],
      )
      .filter((heading) => heading.depth === 3 && requirementName(heading) === undefined)
      .map(({ start, title }) => ({
        file,
        start,
        message: `Found ${quote(`### ${title}`)}, which OpenSpec does not take for a requirement.`,
        subject: title,
        fix: '### Requirement: <name>',
      })),
  ),
};

const unpairedRename: Rule<OpenSpecModel> = {
  id: 'openspec/unpaired-rename',
  level: 'error',
  summary: 'Under RENAMED, each FROM line is followed by its TO line.',
  reason: 'Half a rename cannot be applied.',
  examples: {
    bad: deltaOf('RENAMED', '- FROM: `### Requirement: Alarm`\n'),
    good: deltaOf('RENAMED', rename('Alarm', 'Beep')),
  },
  check: onEachDelta(({ unpaired }) =>
    unpaired.map(({ file, start, side, name }) => {
      const [other, where] = side === 'FROM' ? ['TO', 'after'] : ['FROM', 'before'];
      const message = `Found ${side} ${quote(name)} with no ${other} line ${where} it.`;
      return {
        file,
        start,
        message,
        subject: `${side} ${name}`,
        fix: `- ${other}: \`### Requirement: <name>\``,
      };
    }),
  ),
};

const conflictingOperations: Rule<OpenSpecModel> = {
  id: 'openspec/conflicting-operations',
  level: 'error',
  summary: 'A delta does one thing to a requirement. After a rename, MODIFIED uses the new name.',
  reason: 'A requirement that is both added and removed has no defined result.',
  examples: {
    bad: deltaOf('ADDED', `${requirement()}\n## REMOVED Requirements\n### Requirement: Alarm\n`),
    good: VALID_CHANGE,
  },
  check: onEachDelta(function* ({ added, modified, removed, renamed }) {
    const lists = {
      ADDED: added,
      MODIFIED: modified,
      REMOVED: removed,
      'RENAMED FROM': renamed.map(({ from }) => from),
      'RENAMED TO': renamed.map(({ to }) => to),
    } satisfies Record<string, Named[]>;
    const keepOne = 'Keep it in one of the two.';
    const clashes: [keyof typeof lists, keyof typeof lists, string, typeof fold?][] = [
      ['ADDED', 'MODIFIED', keepOne],
      ['ADDED', 'REMOVED', 'To replace a requirement, put it under MODIFIED alone.'],
      ['MODIFIED', 'REMOVED', keepOne],
      ['RENAMED FROM', 'MODIFIED', 'Use the new name under MODIFIED.'],
      ['RENAMED FROM', 'REMOVED', keepOne, fold],
      ['RENAMED TO', 'ADDED', 'To change the renamed requirement, put it under MODIFIED.'],
    ];
    for (const [first, second, fix, keyOf = String] of clashes) {
      const names = new Set(lists[first].map(({ name }) => keyOf(name)));
      for (const { file, start, name } of lists[second].filter((entry) => names.has(keyOf(entry.name)))) {
        const message = `Found ${quote(name)} under both ${first} and ${second}.`;
        yield { file, start, message, subject: `${first} ${second} ${name}`, fix };
      }
    }
  }),
};

export const deltaRules: Rule<OpenSpecModel>[] = [
  emptyDelta,
  ignoredRequirement,
  ignoredHeading,
  unpairedRename,
  conflictingOperations,
];
