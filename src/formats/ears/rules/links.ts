import type { Rule } from '../../../core/rule.ts';
import { clip, plural, quote } from '../../../core/words.ts';

import { isKeptAsTemplate } from '../../../english/placeholders/find.ts';
import { endOf } from '../../../syntax/passage.ts';
import { type Id, keyOf, toId } from '../read/ids.ts';
import type { EarsModel } from '../read/model.ts';
import { citationOf, hasUnreadCriteria, nameOf } from '../read/requirements.ts';
import { tasksCiting } from './examples.ts';
import { isSurelyAbsent } from './numbering.ts';

export const danglingLink: Rule<EarsModel> = {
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
        const { lack, isSure, cause = lack } = describeLack(id, model);
        const isInDoubt = model.isStrict
          ? mayCiteSection(id, model)
          : state === 'read' && !isSurelyAbsent(id, model);
        if (isInDoubt) {
          const message = `The link to ${quote(id.written)} is not checked, because it may count what was not read as a requirement or criterion.`;
          yield {
            file,
            start: link.start,
            message,
            subject: id.written,
            cause: 'numbering',
            certainty: 'not-checked',
          };
          continue;
        }
        // A remark on the line may say that the id is another spec's.
        const hasRemark = /[(（]/.test(file.text.slice(endOf(link), file.lineEnd(file.lineAt(link.start))));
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
          certainty: (model.isStrict ? isSure : !hasRemark) ? undefined : 'doubtful',
        };
      }
    }
  },
};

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
  const [number = ''] = id.number.split('.');
  // 7.2.11 is a criterion of Requirement 7.2, if the file has one, and else of Requirement 7.
  const requirement =
    requirements.findLast(
      ({ id: own }) => own?.number.includes('.') && keyOf(id).startsWith(`${keyOf(own)}.`),
    ) ?? targets.find({ ...id, number })?.requirement;
  if (!requirement) {
    const ends = new Set(
      [requirements[0], requirements.at(-1)].map((each) => each && clip(citationOf(each))),
    );
    const isGap = requirements.some(
      ({ id: own }) => own?.family === id.family && Number.parseInt(own.number, 10) > Number(number),
    );
    const has = isGap ? `skips ${clip(id.family + number)}` : `has ${[...ends].join(' to ')}`;
    return {
      lack: `there is no such requirement; the file ${has}`,
      isSure: true,
      cause: `no ${id.family}${number}`,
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
