import { repeats } from '../../../core/collections.ts';
import type { Rule } from '../../../core/rule.ts';
import { isFinished } from '../../../english/tasks/plan.ts';
import { keyOf } from '../read/ids.ts';
import { coverageOf, type EarsModel } from '../read/model.ts';
import { citationOf, nameOf } from '../read/requirements.ts';
import { tasksCiting, withFile } from './examples.ts';
import { danglingLink } from './links.ts';
import { needsWork } from './needs-work.ts';
import { demanding } from './structure.ts';
import { scopeOf } from './syntax.ts';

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
