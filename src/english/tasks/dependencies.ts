import { blankStruck } from '../../syntax/markdown/inline.ts';
import type { Passage } from '../../syntax/passage.ts';

const ID = String.raw`T-?\d{1,9}[a-z]?(?:\.\d{1,9})*|\d{1,3}(?:\.\d{1,3}){0,4}[a-z]?`;
const WAITS =
  'depends(?: on)?|depending on|dependenc(?:y|ies)|deps|blocked by|(?:after|requires)(?= T-?\\d)|prerequisites?|depende de|依赖|依賴|依存';
const JOINT = ' ?(?:[,、&+–~-]|,? ?and|through) ?(?:task )?';
const CITED = new RegExp(
  String.raw`(?:${WAITS})(?<lead>[*_ :：]{0,6}(?:tasks? )?)(?<list>(?:${ID})(?:${JOINT}(?:${ID})){0,50})(?![a-z\d]|\.\d)`,
  'gi',
);
/** The id that opens a line, be it a task, a heading or a table row. */
const DEFINED = new RegExp(
  String.raw`^[\s#|>*+-]{0,40}(?:\[.?\]\\?\*? )?[^\w\n]{0,8}(?:(?:task|phase|任务|タスク) ?)?(${ID})`,
  'gim',
);
/** A list that was numbered anew may keep each old id at the end of its task: "2.7 Wire it (T013)". */
const SECOND_ID = new RegExp(String.raw`[([](?=T)(${ID})[)\]][ .]*$`, 'gm');
/** "T012 of spec 003" is another plan's task. */
const ELSEWHERE = /^[ (]*(?:of|in|from) |^[ (]*spec|^-[a-z]{2}/i;

const keyOf = (id: string): string => id.toLowerCase().replace(/(?<!\d)0+(?=\d)|-/g, '');

/** The ids that a task list names as dependencies, and that none of its tasks has. */
export function unknownDependencies(prose: string): Passage[] {
  const text = blankStruck(prose);
  const cited = [...text.matchAll(CITED)].flatMap(({ 0: { length }, index, groups = {} }) => {
    const { lead = '', list = '' } = groups;
    const after = text.slice(index + length, index + length + 12);
    // A bare number is a task's only under a label, and with no word beside it: "Dependencies: 3 packages".
    const isLabel = /[:：]/.test(lead) && !/[a-z] $/i.test(text.slice(Math.max(0, index - 2), index));
    const takesNumbers = /task/i.test(lead) || (isLabel && !/^ ?\p{L}/u.test(after));
    if (ELSEWHERE.test(after)) return [];
    return Array.from(list.matchAll(new RegExp(ID, 'gi')), (id) => ({
      start: index + length - list.length + id.index,
      text: id[0],
    })).filter((id) => /^T/i.test(id.text) || (takesNumbers && !/^T/i.test(list) && !/^0\d*$/.test(id.text)));
  });
  if (cited.length === 0) return [];
  // Task 2 is there if 2.1 or 2a is, and so is one that is struck out.
  const known = new Set(
    [...prose.matchAll(DEFINED), ...prose.matchAll(SECOND_ID)]
      .flatMap(([, id = '']) => [id, id.replace(/(?:\.\d+|[a-z])$/, ''), id.split('.')[0] ?? ''])
      .map(keyOf),
  );
  return cited.filter((id) => !known.has(keyOf(id.text)));
}
