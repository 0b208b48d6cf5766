import type { Rule } from '../../../core/rule.ts';
import type { PathKind } from '../../../core/snapshot.ts';
import { quote } from '../../../core/words.ts';
import type { Entry } from '../read/list.ts';
import { type FeaturesModel, habitOf, pathEntries, placeIn } from '../read/model.ts';
import { reopening } from '../read/progress.ts';
import { describeNonPath, looksLikeFile } from '../read/test-files.ts';
import { listOf, VALID_LIST } from './examples.ts';

const WHY_NOT_A_TEST: Partial<Record<PathKind, string>> = {
  absent: 'is missing, or git ignores it',
  empty: 'is empty',
  outside: 'is a link that leads out of the repository',
};

export const noTests: Rule<FeaturesModel> = {
  id: 'features/no-tests',
  level: 'error',
  summary: 'Testability: every feature in features.json names its test files.',
  reason: 'Without a test, nothing but the word of the agent stands behind "passes".',
  examples: { bad: listOf({ tests: [] }), good: VALID_LIST },
  *check(list) {
    const untested = list.features.filter(
      (each) => each.node.type === 'object' && !each.tests?.entries.length,
    );
    if (!list.needsTests && untested.length > 0) {
      const message = 'Testability is not checked, because this kind of list has no "tests" field.';
      yield { file: list.file, start: 0, message, subject: 'tests', certainty: 'not-checked' };
      return;
    }
    for (const feature of untested) {
      const stem = feature.id?.replace(/[^\w-]+/g, '-') ?? 'feature';
      yield {
        ...placeIn(list, feature, feature.tests?.node),
        message: `${quote(feature.name)} has ${feature.tests ? 'an empty' : 'no'} "tests" field; expected the path of a test file.`,
        subject: feature.name,
        cause: habitOf(list, untested),
        fix: `"tests": ["tests/${stem}.test.ts"]`,
      };
    }
  },
};

export const testPath: Rule<FeaturesModel> = {
  id: 'features/test-path',
  level: { full: 'error', 'no-tests': 'warning' },
  summary: 'Testability: each entry of "tests" is the path of one file in the repository.',
  reason: 'A pattern, a folder or a sentence is satisfied without any test being written.',
  examples: { bad: listOf({ tests: ['test/**/*.js'] }), good: VALID_LIST },
  *check(list) {
    for (const feature of list.features) {
      for (const entry of pathEntries(feature)) {
        const found = whatElseItIs(list, entry);
        if (!found) continue;
        yield {
          ...placeIn(list, feature, entry.node),
          message: `Found ${found}, ${quote(entry.text)}, where ${quote(feature.name)} needs the path of a test file.`,
          subject: `${feature.name} ${entry.text}`,
          cause: list.needsTests ? undefined : found,
          certainty: list.needsTests ? undefined : 'doubtful',
          fix: 'Name one file, such as "tests/auth/login.test.ts".',
        };
      }
    }
  },
};

export const missingTest: Rule<FeaturesModel> = {
  id: 'features/missing-test',
  level: 'error',
  summary: 'Testability: the test files of a passing feature exist and are not empty.',
  reason: 'A feature cannot have passed a test that is not there.',
  examples: {
    bad: listOf({ passes: true }),
    good: { ...listOf({ passes: true }), 'test/export.test.js': 'test("export", exportsOrders);\n' },
  },
  *check(list) {
    for (const feature of list.features.filter((each) => each.passes)) {
      for (const entry of pathEntries(feature)) {
        const found = list.testFiles.get(entry);
        if (!found || whatElseItIs(list, entry)) continue;
        const problem = { ...placeIn(list, feature, entry.node), subject: `${feature.name} ${entry.text}` };
        if (found.kind === 'submodule') {
          const message = `${quote(entry.text)} is not checked, because it lies in a submodule.`;
          yield { ...problem, message, certainty: 'not-checked' };
        } else if (found.kind !== 'file') {
          const message = `${quote(feature.name)} passes, but its test ${quote(entry.text)} ${WHY_NOT_A_TEST[found.kind]}.`;
          yield {
            ...problem,
            message,
            fix: `Write the test and stage it, or write ${reopening(list.progress)}.`,
            // Other tools' lists do not say which folder their paths start from.
            certainty: list.needsTests || found.kind !== 'absent' ? undefined : 'doubtful',
          };
        }
      }
    }
  },
};

function whatElseItIs(list: FeaturesModel, entry: Entry): string | undefined {
  const kind = list.testFiles.get(entry)?.kind;
  if (kind === 'folder') return 'a folder';
  if (kind === 'absent' && !looksLikeFile(entry.text)) return 'text that names no file';
  return describeNonPath(entry.text, list.file.path);
}
