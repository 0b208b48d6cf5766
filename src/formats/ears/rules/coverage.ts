import { repeats } from '../../../core/collections.ts';
import type { ExampleFiles, Rule } from '../../../core/rule.ts';
import { clip, plural, quote } from '../../../core/words.ts';

import { isKeptAsTemplate } from '../../../english/placeholders/find.ts';
import { isFinished } from '../../../english/tasks/plan.ts';
import { endOf } from '../../../syntax/passage.ts';
import { type Id, keyOf, toId } from '../read/ids.ts';
import { coverageOf, type EarsModel } from '../read/model.ts';
import { citationOf, hasUnreadCriteria, nameOf } from '../read/requirements.ts';
import { withFile } from './examples.ts';
import { needsWork } from './needs-work.ts';
import { demanding } from './structure.ts';
import { scopeOf } from './syntax.ts';

const tasksCiting = (ids: string, more = ''): ExampleFiles =>
  withFile('tasks.md', `- [ ] 1. Build the timer\n  - _Requirements: ${ids}_\n${more}`);

const danglingLink: Rule<EarsModel> = {
  id: 'ears/dangling-link',
  level: 'error',
  summary: 'Every requirement and criterion that tasks.md cites exists.',
  reason:
    'A link to nothing means that a task builds something that was dropped, or misses what was renumbered.',
  examples: { bad: tasksCiting('1.1, 1.4'), good: tasksCiting('1.1') },
  *check(model) {
    const { taskList, targets, state } = model;
    if (!taskList || state === 'empty' || (!model.isStrict && isKeptAsTemplate(taskList.file.path))) return;
    const { file, links, tasks } = taskList;
    if (state === 'unknown' && links[0]) {
      const message = 'The links are not checked, because no requirement heading was found.';
      yield { file, start: links[0].start, message, subject: 'links', certainty: 'not-checked' };
      return;
    }
    const owners = new Map(tasks.flatMap((task) => task.links.map((link) => [link, task.title])));
    const struck = new Set(tasks.flatMap((task) => (task.title.endsWith('~~') ? task.links : [])));
    const live = links.filter((each) => !struck.has(each));
    // With no requirement at all, every link has the same cause.
    const dangling = live.filter(
      (link) => (state === 'absent' && !link.from) || targets.missing(link).length > 0,
    );
    for (const link of state === 'read' ? dangling : dangling.slice(0, 1)) {
      const isAllOfNothing = state === 'absent' && !link.from;
      for (const id of isAllOfNothing ? [toId('', link.text)] : targets.missing(link)) {
        if (mayCiteSection(id, model)) {
          const message = `The link to ${quote(id.written)} is not checked, because it may cite a numbered section.`;
          yield {
            file,
            start: link.start,
            message,
            subject: id.written,
            cause: 'sections',
            certainty: 'not-checked',
          };
          continue;
        }
        const { lack, isSure, cause = lack } = describeLack(id, model);
        yield {
          file,
          start: link.start,
          end: endOf(link),
          message: `Found a link to ${quote(id.written)}, but ${lack}.`,
          subject: `${id.written} in ${owners.get(link) ?? 'no task'}`,
          fix:
            state === 'absent'
              ? 'Restore requirements.md, or delete the link.'
              : 'Cite an id that exists, or delete the link.',
          cause,
          certainty: isSure && isPlainlyNumbered(model) ? undefined : 'doubtful',
        };
      }
    }
  },
};

/** Under headings such as "3.1 Export", which numbers are requirements is a guess. */
function isPlainlyNumbered({ isStrict, requirements, file }: EarsModel): boolean {
  if (isStrict || requirements.length === 0 || file.path.endsWith('/bugfix.md')) return true;
  return requirements.some(({ id, part }) => id && !/^[^\p{L}\d]*\d+\.\d/u.test(part.title));
}

/** A document in numbered chapters has no "Requirement 3", and its tasks may cite any chapter. */
function mayCiteSection({ family, number }: Id, { targets }: EarsModel): boolean {
  const chapter = number.split('.')[0] ?? '';
  if (family !== '' || targets.find({ family, number: chapter, written: chapter })) return false;
  return targets.hasChapter(chapter);
}

function describeLack(
  id: Id,
  { state, targets, requirements }: EarsModel,
): { lack: string; isSure: boolean; cause?: string } {
  if (state !== 'read') {
    return {
      lack:
        state === 'absent'
          ? 'there is no requirements.md, so no link leads anywhere'
          : 'there are no requirements yet, so no link leads anywhere',
      isSure: true,
    };
  }
  const requirement = targets.find({ ...id, number: id.number.split('.')[0] ?? '' })?.requirement;
  if (!requirement) {
    const ends = new Set(
      [requirements[0], requirements.at(-1)].map((each) => each && clip(citationOf(each))),
    );
    return {
      lack: `there is no such requirement; the file has ${[...ends].join(' to ')}`,
      isSure: true,
      cause: `no ${id.family}${id.number.split('.')[0]}`,
    };
  }
  const { criteria, part, criteriaLabel } = requirement;
  const last = criteria.at(-1);
  const range = last ? `, ending with ${citationOf(requirement, last)}` : '';
  // If the requirement has no criteria, the link may mean an item of some other list in it.
  const isSure =
    last !== undefined ||
    (criteriaLabel ? !hasUnreadCriteria(requirement) : !part.entries.some((entry) => entry.isListed));
  return {
    lack: `${nameOf(requirement)} has ${plural(criteria.length, 'criterion', 'criteria')}${range}`,
    isSure,
    cause: last ? undefined : 'no criteria',
  };
}

const uncovered: Rule<EarsModel> = {
  id: 'ears/uncovered',
  level: { strict: 'error', kiro: 'warning' },
  summary:
    'Once there is a tasks.md, some task cites each requirement. In kiro this is a note, except under --strict and at the commit that brings it or finishes the plan.',
  reason: 'An agent works through the tasks, so a requirement that none cites is never built.',
  examples: { bad: withFile('tasks.md', '- [ ] 1. Build the timer\n'), good: tasksCiting('1.1') },
  *check(model) {
    const { taskList, file, isStrict } = model;
    const requirements = demanding(model);
    if (!taskList || requirements.length === 0) return;
    const coverage = coverageOf(model);
    if (coverage.size === 0 && !isStrict) {
      // Links that dangle, and a plan without tasks, have rules of their own.
      if (
        taskList.links.some((link) => model.targets.missing(link).length > 0) ||
        model.plan?.tasks.length === 0
      )
        return;
      // Many plans are written without links, or with a label that is not known.
      const message = 'Coverage is not checked, because no task cites a requirement.';
      yield {
        file: taskList.file,
        start: 0,
        message,
        subject: 'links',
        fix: '- _Requirements: 1.1, 1.2_',
        certainty: 'not-checked',
      };
      return;
    }
    const isDone = !isStrict && model.plan !== undefined && isFinished(model.plan);
    const sharedCause = isDone ? 'uncovered, though finished' : 'uncovered';
    // A repeated id has a rule of its own.
    const cited = new Set(Array.from(coverage.keys(), (each) => each.id && keyOf(each.id)));
    for (const requirement of requirements.filter(
      (each) =>
        !coverage.has(each) &&
        !(each.id && cited.has(keyOf(each.id))) &&
        (isStrict || each.criteria.some(needsWork)),
    )) {
      yield {
        file,
        start: requirement.part.start,
        message: `Found no task in tasks.md that cites ${nameOf(requirement)}${isDone ? ', though every task is ticked' : ''}.`,
        subject: scopeOf({ requirement }),
        cause: isStrict && coverage.size > 0 ? undefined : sharedCause,
        // In a plan that has been worked on, the work was often done without a link.
        isMinor: !isStrict,
        warnsIfNew: !isStrict,
        fix: `Under the task that builds it, add: - _Requirements: ${citationOf(requirement, requirement.criteria[0])}_`,
      };
    }
  },
};

const repeatedTask: Rule<EarsModel> = {
  id: 'ears/repeated-task',
  level: 'warning',
  summary: 'No two tasks under one heading have the same number.',
  reason: 'An agent that is told to do task 1 will pick either.',
  examples: {
    bad: tasksCiting('1.1', '- [ ] 1. Test the timer\n'),
    good: tasksCiting('1.1', '- [ ] 2. Test the timer\n'),
  },
  *check({ taskList }) {
    if (!taskList) return;
    const { file, tasks } = taskList;
    const numbered = tasks.filter(({ number, start }) => number && !/\d/.test(file.text.charAt(start)));
    for (const { first, repeat } of repeats(numbered, ({ section, number }) => `${section} ${number}`)) {
      yield {
        file,
        start: repeat.start,
        message: `Found task ${repeat.id} again; line ${file.lineAt(first.start)} already has that number.`,
        subject: `${repeat.id} ${repeat.title}`,
        cause: 'numbering',
        fix: 'Give it an unused number.',
      };
    }
  },
};

export const coverageRules: Rule<EarsModel>[] = [danglingLink, uncovered, repeatedTask];
