/** Each matches a line of a runner's closing summary. What it has no group for counts as none. */
const SUMMARIES = [
  // node:test, Bun, Mocha
  /^(?:#|ℹ) (?:pass +(?<passed>\d+)|fail +(?<failed>\d+))$/,
  /^ (?:(?<passed>\d+) pass|(?<failed>\d+) fail)$/,
  /^ +(?:(?<passed>\d+) passing \(\d+\w+\)|(?<failed>\d+) failing)$/,
  // Jest and Vitest
  /^ *Tests:? +(?:(?<failed>\d+) failed)?.*?(?<passed>\d+) passed/,
  /^ *Tests:? +(?:(?<failed>\d+) failed|\d+ (?:skipped|todo|total))/,
  /^ *Tests:? +no tests$|^No test(?:s| files) found(?:, exiting with code 0| related to .*)$/,
  // Playwright
  /^ {2}(?:(?<passed>\d+) (?:passed \(.*\)|flaky)|(?<failed>\d+) failed|\d+ skipped)$/,
  // unittest
  /^FAILED \((?:failures|errors)=(?<failed>\d+)/,
  // Go, for a package without tests
  /^\? +\t\S+\t\[no test files\]$|^ok +\t.*\[no tests to run\]$/,
  // cargo
  /^test result: (?:ok|FAILED)\. (?<passed>\d+) passed; (?<failed>\d+) failed/,
  // dotnet
  /^(?:Passed|Skipped|Failed)! +- Failed: +(?<failed>\d+), Passed: +(?<passed>\d+)/,
  /^No test is available in /,
  // Maven and Gradle
  /^\[INFO\] (?:No tests to run|Tests are skipped)\.$|^> Task \S*:test NO-SOURCE$/,
  /^\d+ tests? completed, (?<failed>\d+) failed/,
];
/** Signs that tests ran, with no count. */
const UNCOUNTED = /^ok +\t\S+\t|^> Task \S*:(?:test|\w+Test)(?: UP-TO-DATE| FROM-CACHE)?$/;
const GO_FAILED = /^FAIL\t\S+\s/;
const MAVEN = /^(?:\[\w+\] )?Tests run: (\d+), Failures: (\d+), Errors: (\d+), Skipped: (\d+)$/;
/** Its counts come in any mix, as in "1 failed, 2 passed, 1 error in 0.12s". */
const PYTEST = /^(?:=+ )?(?:no tests ran|\d+ [a-z]+(?:, \d+ [a-z ]+)*) in [\d.]+s/;
const PYTEST_KINDS = /\b(?:x?passed|x?failed|errors?|skipped|deselected|warnings?|no tests ran)\b/;
const UNITTEST = /^Ran (\d+) tests? in [\d.]+s\n\n(?:OK|NO TESTS RAN)(?: \(skipped=(\d+))?/gm;
/** What pnpm, turbo and concurrently put before each line of a package's output. */
const PREFIX = /^(?:\S+ test(?::\S+)?: |\S+:test: |\[\d+\] )/;

interface Count {
  passed: number;
  /** Go does not say how many, so a package that fails counts as one. */
  failed: number;
}

export interface Tally extends Count {
  /** Whether tests ran that `passed` leaves out. */
  hasUncounted: boolean;
}

function sumOf(line: string, numbers: RegExp): number {
  return (line.match(numbers) ?? []).reduce((sum, each) => sum + Number(each), 0);
}

function countIn(line: string): Count | undefined {
  if (GO_FAILED.test(line)) return { passed: 0, failed: 1 };
  if (PYTEST.test(line) && PYTEST_KINDS.test(line))
    return { passed: sumOf(line, /\d+(?= x?passed)/g), failed: sumOf(line, /\d+(?= failed| error)/g) };
  const maven = MAVEN.exec(line);
  if (maven) {
    const [, run = 0, failures = 0, errors = 0, skipped = 0] = maven.map(Number);
    return { passed: run - failures - errors - skipped, failed: failures + errors };
  }
  const summary = SUMMARIES.find((each) => each.test(line))?.exec(line);
  if (!summary) return undefined;
  return { passed: Number(summary.groups?.passed ?? 0), failed: Number(summary.groups?.failed ?? 0) };
}

/** Adds up the summaries of every runner in some output. Undefined when there is none. */
export function tallyOf(output: string): Tally | undefined {
  const counts = [...output.matchAll(UNITTEST)].map(([, run, skipped = 0]) => ({
    passed: Number(run) - Number(skipped),
    failed: 0,
  }));
  // Only `go test -v` tells skipped tests from passed ones.
  let [goPassed, goSkipped, hasUncounted] = [false, false, false];
  for (const whole of output.split('\n')) {
    const line = whole.slice(0, 300).replace(PREFIX, '');
    goPassed ||= line.startsWith('--- PASS: ');
    goSkipped ||= line.startsWith('--- SKIP: ');
    const count = countIn(line);
    if (count) counts.push(count);
    else if (UNCOUNTED.test(line)) {
      counts.push({ passed: 0, failed: 0 });
      hasUncounted ||= goPassed || !goSkipped;
      [goPassed, goSkipped] = [false, false];
    }
  }
  const total = (kind: keyof Count): number => counts.reduce((sum, count) => sum + count[kind], 0);
  return counts.length === 0 ? undefined : { passed: total('passed'), failed: total('failed'), hasUncounted };
}

/** The names that node:test passed and that may be files, not tests. */
export function passedFileNames(output: string): string[] {
  return [...output.matchAll(/^(?:ok \d+ -|✔) (.+\.[cm]?[jt]sx?)(?: \([\d.]+ms\))?$/gm)].map(
    ([, name = '']) => name,
  );
}

const SKIPS = [
  // node:test, as TAP and as a list
  /^ *(?:not )?ok \d+ - (.+) # (?:SKIP|TODO)\b/gm,
  /^ *[﹣✔⚠] (.+) \([\d.]+ms\) # /gm,
  // Jest and Vitest, when verbose
  /^ +(?:○ skipped|✎ todo|↓ \S+ >) (.+)$/gm,
  // pytest, Go, cargo
  /^(\S+::\S+) SKIPPED\b/gm,
  /^ *--- SKIP: (\S+)/gm,
  /^test (\S+) \.\.\. ignored\b/gm,
];

export function skipsIn(output: string): string[] {
  return SKIPS.flatMap((pattern) => [...output.matchAll(pattern)].map(([, name = '']) => name));
}
