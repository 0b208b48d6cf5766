import { repeats } from '../core/collections.ts';
import type { ExampleFiles, Problem, Rule } from '../core/rule.ts';
import type { TextFile } from '../core/text-file.ts';
import { quote } from '../core/words.ts';
import { isEnglish } from './language.ts';
import { ESCAPE_CLAUSE, OPEN_END, VAGUE_TERM } from './phrases.ts';
import { wordingKey } from './wording-key.ts';

/** One criterion, step or requirement statement, as it stands at `start` in its file. */
export interface Wording {
  file: TextFile;
  start: number;
  text: string;
  /** `statedWords(text)`, so that code and quotations are not judged. */
  stated: string;
  /** Names what it belongs to, without a line number. */
  owner: string;
  /** Duplicates are sought within one file and group. A statement without a group is never a duplicate. */
  group?: string;
}

interface Options<Model> {
  format: string;
  /** For the rules on phrases and on several SHALLs. Authors seldom act on those, so only strict profiles ask. */
  styleLevel?: Rule<Model>['level'];
  statements(model: Model): Wording[];
  /** A valid spec with one statement for each response, which reads on from "SHALL": "beep twice". */
  example(...responses: string[]): ExampleFiles;
}

type Name = 'vagueTerm' | 'escapeClause' | 'openList' | 'severalShalls' | 'duplicate';

/** The wording rules, by name, so that a format can leave out those that do not suit it. */
export function wordingRules<Model>({
  format,
  styleLevel = 'off',
  statements,
  example,
}: Options<Model>): Record<Name, Rule<Model>> {
  const good = example('beep for 3 seconds');
  const phraseCheck =
    (pattern: RegExp, fault: string, fix: string): Rule<Model>['check'] =>
    (model) =>
      statements(model).flatMap((statement) => {
        // Nearly all are clean, and matchAll copies its pattern for each call.
        if (statement.stated.search(pattern) < 0) return [];
        // The GIVEN part of a scenario is not a demand, so the search starts at THEN.
        const demand = /^\s*given\b/i.test(statement.stated) ? statement.stated.search(/\bthen\b/i) : 0;
        const match = [...statement.stated.matchAll(pattern)].find((each) => each.index >= demand);
        if (!match || !isEnglish(statement.stated)) return [];
        return [{ ...problemAt(statement, match), message: `Found ${quote(match[0])}, ${fault}.`, fix }];
      });

  return {
    vagueTerm: {
      id: `${format}/vague-term`,
      level: styleLevel,
      summary: 'A statement uses no word, such as "quickly" or "properly", that a test cannot measure.',
      reason: 'Whoever builds it decides what the word means, and then any result passes.',
      examples: { bad: example('beep for a reasonable time'), good },
      check: phraseCheck(
        VAGUE_TERM,
        'which a test cannot measure',
        'State the value, limit or result to observe.',
      ),
    },
    escapeClause: {
      id: `${format}/escape-clause`,
      level: styleLevel,
      summary: 'A statement has no way out, such as "if possible" or "as needed".',
      reason: 'A demand that may be skipped for an unnamed reason is met by doing nothing.',
      examples: { bad: example('beep if possible'), good },
      check: phraseCheck(
        ESCAPE_CLAUSE,
        'which leaves open when this applies',
        'Name the condition, or delete the clause.',
      ),
    },
    openList: {
      id: `${format}/open-list`,
      level: styleLevel,
      summary: 'A list in a statement is complete: it does not end in "etc." or "and so on".',
      reason: 'Nobody can tell when an open list has been built.',
      examples: {
        bad: example('show the time, the heat, etc.'),
        good: example('show the time and the heat'),
      },
      check: phraseCheck(
        OPEN_END,
        'which leaves the list open',
        'Name every item, or the rule that admits one.',
      ),
    },
    severalShalls: {
      id: `${format}/several-shalls`,
      level: styleLevel,
      summary: 'A criterion makes one demand, with one SHALL.',
      reason: 'A task or test that cites it may meet one demand and miss the other.',
      examples: { bad: example('beep and SHALL turn off'), good: example('beep', 'turn off') },
      check: (model) =>
        statements(model).flatMap((statement) => {
          if (!/shall/i.test(statement.stated)) return [];
          const [, second] = statement.stated.matchAll(/\bshall\b(?! or must\b)/gi);
          if (!second) return [];
          const message = 'Found a second SHALL; expected one demand in a criterion.';
          return [
            { ...problemAt(statement, second), message, fix: 'Give each SHALL a criterion of its own.' },
          ];
        }),
    },
    duplicate: {
      id: `${format}/duplicate-criterion`,
      level: 'warning',
      summary: 'No criterion is stated twice.',
      reason: 'One copy gets edited and the other does not, and then they disagree.',
      examples: { bad: example('beep', 'beep'), good: example('beep', 'turn off') },
      *check(model) {
        // In code, case and underscores matter.
        const keyOf = ({ file, group, text }: Wording): string | undefined =>
          group === undefined
            ? undefined
            : [file.path, group, wordingKey(text), ...(text.match(/`[^`]*`/g) ?? [])].join('\0');
        for (const { first, repeat } of repeats(statements(model), keyOf)) {
          yield {
            ...problemAt(repeat),
            message: `Found the same wording as on line ${first.file.lineAt(first.start)}.`,
            fix: 'Delete one of the two, or say how they differ.',
          };
        }
      },
    },
  };
}

function problemAt({ file, start, text, owner }: Wording, match?: RegExpExecArray): Omit<Problem, 'message'> {
  const from = start + (match?.index ?? 0);
  return {
    file,
    start: from,
    end: from + (match?.[0] ?? text).length,
    subject: `${owner}: ${wordingKey(text)}`,
  };
}
