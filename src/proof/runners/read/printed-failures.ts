import type { FailedTest } from '../run.ts';
import { readCargo } from './cargo.ts';
import { assertionIn } from './excerpt.ts';

/** How a runner prints a failed test. */
interface Layout {
  /** Shows that the output is this runner's, and that it ran to its end. */
  sign: RegExp;
  /** The line that opens a failure. Its group is the test's name. */
  head: RegExp;
  /** The line at which the assertion is over. */
  end: RegExp;
  /** Picks the assertion from what lies between. Undefined for a group that only holds failures. */
  pick?(body: string, name: string, output: string): string | undefined;
}

const TAP_ERROR = /^( *)error: (?:\|-?\n((?:(?:\1 .*)?\n)*)|['"]?(.*?)['"]?$)/m;

const LAYOUTS: Record<string, Layout> = {
  tap: {
    sign: /^# fail [1-9]/m,
    head: /^ *not ok \d+ - (?!.* # TODO)(.+)$/gm,
    end: /^ *\.\.\.$/m,
    pick(body) {
      const [, , lines, line] = TAP_ERROR.exec(body) ?? [];
      // The reason why a file did not load stands elsewhere.
      return /failureType: 'subtestsFailed'|^ *exitCode: /m.test(body) ? undefined : (lines ?? line);
    },
  },
  node: {
    sign: /^✖ failing tests:$/m,
    head: /^test at .*\n✖ (.+) \([\d.]+ms\)$/gm,
    end: /^ +at |^\S/m,
    pick: (body) => (body.trim() === "'test failed'" ? undefined : body),
  },
  jest: {
    sign: /^Test Suites: \d+ failed/m,
    head: /^ {2}● (?!Console$)(.+)$/gm,
    end: /^ +>? *\d+ \||^ +at |^\S/m,
  },
  vitest: { sign: /^ Test Files +\d+ failed/m, head: /^ FAIL +(.+)$/gm, end: /^ ❯ |^⎯/m },
  playwright: {
    sign: /^ {2}\d+ failed$/m,
    head: /^ {2}\d+\) (.+ › .+?)[ ─]*$/gm,
    end: /^ +>? *\d+ \||^ +at /m,
  },
  mocha: { sign: /^ {2}\d+ failing$/m, head: /^ {2}\d+\) ((?:.+\n {7,})*?.+):$/gm, end: /^ +at /m },
  pytest: {
    sign: /^=+ (?:FAILURES|ERRORS) =+$/m,
    head: /^_+ (.*[^_ ].*) _+$/gm,
    end: /^(?:=+|-+) /m,
    pick: (body) => body.match(/(?<=^E) .*/gm)?.join('\n'),
  },
  // What a test prints stands below its FAIL line, or with -v below its RUN line.
  go: {
    sign: /^FAIL\t\S+\t/m,
    head: /^ *(?:--- FAIL:|=== (?:RUN|CONT|NAME)) +(\S+).*$/gm,
    end: /^ *--- |^(?:FAIL|===|goroutine)/m,
    pick: (body, name, output) => (body.trim() && output.includes(`--- FAIL: ${name} (`) ? body : undefined),
  },
};

function failuresBy(output: string, { head, end, pick = (body) => body }: Layout): FailedTest[] {
  const heads = [...output.matchAll(head)];
  return heads.flatMap(({ 0: line, 1: name = '', index }, position) => {
    const [body = ''] = output.slice(index + line.length, heads[position + 1]?.index).split(end, 1);
    const assertion = assertionIn(pick(body, name, output) ?? '');
    return assertion ? [{ name: name.replace(/\n +| › /g, ' > '), assertion }] : [];
  });
}

/** The failed tests in a command's output, where it is laid out as a known runner's. They explain a verdict, and never decide it. */
export function printedFailures(output: string): FailedTest[] {
  const failures = [
    ...Object.values(LAYOUTS).flatMap((layout) =>
      layout.sign.test(output) ? failuresBy(output, layout) : [],
    ),
    ...readCargo(output).flatMap(({ name, outcome, message }) =>
      outcome === 'failed' ? [{ name, assertion: assertionIn(message) }] : [],
    ),
  ];
  // Jest repeats them in its summary.
  return [...new Map(failures.map((each) => [JSON.stringify(each), each])).values()];
}
