/** Each matches a runner's closing summary. The first group that took part holds the number that passed. */
const SUMMARIES = [
  // node:test, Bun, Mocha
  /^(?:#|ℹ) pass +(\d+)$|^ (\d+) pass$|^ +(\d+) passing \(\d+\w+\)$/,
  // Jest and Vitest
  /^ *Tests:? +(?:.*?(\d+) passed.*|\d+ (?:skipped|todo|total).*|no tests)$/,
  /^No test(?:s| files) found(?:, exiting with code 0| related to .*)$/,
  // Playwright
  /^ {2}(?:(\d+) (?:passed \(.*\)|flaky)|\d+ skipped)$/,
  // pytest and unittest
  /^(?:=+ )?(?:\d+ \w+, )*?(\d+) x?passed.* in [\d.]+s/,
  /^(?:=+ )?(?:no tests ran|\d+ (?:skipped|deselected|xfailed|warnings?)\b.*) in [\d.]+s/,
  // Go, for a package without tests
  /^\? +\t\S+\t\[no test files\]$|^ok +\t.*\[no tests to run\]$/,
  // cargo
  /^test result: ok\. (\d+) passed/,
  // dotnet
  /^(?:Passed|Skipped)! +- Failed: +\d+, Passed: +(\d+)|^No test is available in /,
  // Maven and Gradle
  /^\[INFO\] (?:No tests to run|Tests are skipped)\.$|^> Task \S*:test NO-SOURCE$/,
];
/** Signs that tests ran, with no count. */
const UNCOUNTED = /^ok +\t\S+\t|^> Task \S*:(?:test|\w+Test)(?: UP-TO-DATE| FROM-CACHE)?$/;
const MAVEN = /^(?:\[\w+\] )?Tests run: (\d+), Failures: 0, Errors: 0, Skipped: (\d+)$/;
const UNITTEST = /^Ran (\d+) tests? in [\d.]+s\n\n(?:OK|NO TESTS RAN)(?: \(skipped=(\d+))?/gm;
/** What pnpm, turbo and concurrently put before each line of a package's output. */
const PREFIX = /^(?:\S+ test(?::\S+)?: |\S+:test: |\[\d+\] )/;

export interface Tally {
  passed: number;
  /** Whether tests ran that `passed` leaves out. */
  hasUncounted: boolean;
}

/** Adds up the summaries of every runner in some output. Undefined when there is none. */
export function tallyOf(output: string): Tally | undefined {
  const counts = [...output.matchAll(UNITTEST)].map(([, run, skipped = 0]) => Number(run) - Number(skipped));
  // Only `go test -v` tells skipped tests from passed ones.
  let [goPassed, goSkipped, hasUncounted] = [false, false, false];
  for (const whole of output.split('\n')) {
    const line = whole.slice(0, 300).replace(PREFIX, '');
    goPassed ||= line.startsWith('--- PASS: ');
    goSkipped ||= line.startsWith('--- SKIP: ');
    const [, run, skipped] = MAVEN.exec(line) ?? [];
    const summary = SUMMARIES.find((each) => each.test(line))?.exec(line);
    if (run) counts.push(Number(run) - Number(skipped));
    else if (summary) counts.push(Number(summary.slice(1).find(Boolean) ?? 0));
    else if (UNCOUNTED.test(line)) {
      counts.push(0);
      hasUncounted ||= goPassed || !goSkipped;
      [goPassed, goSkipped] = [false, false];
    }
  }
  return counts.length === 0 ? undefined : { passed: counts.reduce((sum, each) => sum + each), hasUncounted };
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

/** Closing summaries that count a failure: of node:test, Mocha, Jest and Vitest, pytest, Go and cargo. */
const FAILED_SUMMARIES = [
  /^(?:#|ℹ) fail +[1-9]/m,
  /^ +[1-9]\d* failing$/m,
  /^ *Tests:? +[1-9]\d* failed/m,
  /^(?:=+ )?[1-9]\d* failed\b.* in [\d.]+s/m,
  /^FAIL\t\S+\s/m,
  /^test result: FAILED\./m,
];

export function reportsFailure(output: string): boolean {
  return FAILED_SUMMARIES.some((summary) => summary.test(output));
}
