import { repeats } from '../../../core/collections.ts';
import type { Problem, Rule } from '../../../core/rule.ts';
import { clip, quote } from '../../../core/words.ts';
import { statedWords } from '../../../syntax/markdown/inline.ts';
import type { OpenSpecModel } from '../read/model.ts';
import type { Named, RequirementBlock } from '../read/requirements.ts';
import { requirement, STATEMENT, specOf, VALID_SPEC } from './examples.ts';

const KEYWORD = /\b(?:SHALL|MUST)\b/;
const LONGEST_STATEMENT = 500;
const STATE_IT = 'State it on the line below the heading: The system SHALL <do what>.';

const noStatement: Rule<OpenSpecModel> = {
  id: 'openspec/no-statement',
  level: 'error',
  summary: 'A requirement has text between its heading and its first scenario.',
  reason: 'The heading only names a requirement, and scenarios only give examples of it.',
  examples: { bad: specOf(requirement('Alarm', '')), good: VALID_SPEC },
  check: ({ blocks }) =>
    blocks
      .filter((block) => block.statement === '')
      .map(({ file, start, name }) => ({
        file,
        start,
        message: `Found no text under the requirement ${quote(name)}; expected a statement with SHALL or MUST.`,
        subject: name,
        fix: STATE_IT,
      })),
};

const noKeyword: Rule<OpenSpecModel> = {
  id: 'openspec/no-keyword',
  level: 'warning',
  summary:
    "A requirement's text has SHALL or MUST, in capitals. Unless it demands something with a lower-case shall, must or should, this is a note that --strict makes a warning.",
  reason: 'Without either word, a demand cannot be told from a description.',
  examples: { bad: specOf(requirement('Alarm', 'The oven should beep.')), good: VALID_SPEC },
  check: ({ blocks }) =>
    blocks.filter(({ statement }) => statement !== '' && !KEYWORD.test(statement)).map(lacksKeyword),
};

/** A subject of one word, or a name in capitals, and then the modal. */
const OPENING_DEMAND = /^ *(?:The +|An? +)?(?:[A-Z][\w-]* (?=[A-Z]))*[\w-]+ +(?:[Ss]hall|[Mm]ust)(?!\S)/;

function lacksKeyword({ file, name, statementLines }: RequirementBlock): Problem {
  const needs = `where ${quote(name)} needs SHALL or MUST`;
  for (const line of statementLines) {
    const stated = statedWords(line.text);
    const modal = /\b(?:(shall|must)|should|will)\b/i.exec(stated);
    if (!modal) continue;
    const [start, end] = [line.start + modal.index, line.start + modal.index + modal[0].length];
    const keyword = modal[1]?.toUpperCase() ?? 'SHALL';
    const fix = clip(line.text.slice(0, modal.index) + keyword + line.text.slice(end - line.start), 400);
    // OpenSpec allows "should" and "will". In "cooks who must wait" or "a must-have", capitals would add a demand.
    const isMainVerb =
      line === statementLines[0] && OPENING_DEMAND.exec(stated)?.[0].length === end - line.start;
    const rewrites = [{ start, end, text: keyword, safe: isMainVerb }];
    // SHOULD in capitals is a choice, and "will" mostly describes.
    const isMinor = /^(?:SHOULD|[Ww]ill|WILL)$/.test(modal[0]);
    return {
      file,
      start,
      end,
      message: `Found ${quote(modal[0])} ${needs}.`,
      subject: name,
      fix,
      rewrites,
      isMinor,
    };
  }
  const message = `Found no keyword${KEYWORD.test(name) ? ' below the heading,' : ''} ${needs}.`;
  return {
    file,
    start: statementLines[0]?.start ?? 0,
    message,
    subject: name,
    cause: 'no keyword',
    // With no word of demand at all, it is often a pointer to another spec, or a table.
    isMinor: true,
    fix: STATE_IT,
  };
}

const longStatement: Rule<OpenSpecModel> = {
  id: 'openspec/long-statement',
  level: 'info',
  summary: `A main spec's requirement has at most ${LONGEST_STATEMENT} characters of text.`,
  reason: 'A long statement is usually several requirements, which a change can only replace all at once.',
  examples: { bad: specOf(requirement('Alarm', `${STATEMENT}\n`.repeat(14))), good: VALID_SPEC },
  check: ({ spec }) =>
    (spec?.blocks ?? [])
      .filter((block) => block.statement.length > LONGEST_STATEMENT)
      .map(({ file, start, name, statement }) => ({
        file,
        start,
        message: `Found ${statement.length} characters in ${quote(name)}; expected at most ${LONGEST_STATEMENT}.`,
        subject: name,
        fix: 'Split it into requirements that each demand one thing.',
      })),
};

/** The lists in which no name may repeat, by what a message calls them. */
function nameLists({ spec, change }: OpenSpecModel): [string, Named[]][] {
  if (spec) return [['Requirements', spec.blocks]];
  return (change?.deltas ?? []).flatMap(({ added, modified, removed, renamed }): [string, Named[]][] => [
    ['ADDED', added],
    ['MODIFIED', modified],
    ['REMOVED', removed],
    ['RENAMED FROM', renamed.map((rename) => rename.from)],
    ['RENAMED TO', renamed.map((rename) => rename.to)],
  ]);
}

const duplicateRequirement: Rule<OpenSpecModel> = {
  id: 'openspec/duplicate-requirement',
  level: 'error',
  summary: 'No requirement name repeats within a main spec, or within one kind of delta section.',
  reason: 'Archiving finds requirements by name, so it would update one and drop the other.',
  examples: { bad: specOf(`${requirement()}\n${requirement()}`), good: VALID_SPEC },
  check: (model) =>
    nameLists(model).flatMap(([list, entries]) =>
      Array.from(
        repeats(entries, (entry) => entry.name),
        ({ first, repeat: { file, start, name } }) => ({
          file,
          start,
          message: `Found ${quote(name)} in ${list} again; it is first on line ${file.lineAt(first.start)}.`,
          subject: `${list} ${name}`,
          fix: 'Merge the two, or give each its own name.',
        }),
      ),
    ),
};

export const statementRules: Rule<OpenSpecModel>[] = [
  noStatement,
  noKeyword,
  longStatement,
  duplicateRequirement,
];
