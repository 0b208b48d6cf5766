import type { TestResult } from './json.ts';

const OUTCOMES = { ok: 'passed', FAILED: 'failed', ignored: 'skipped' } as const;
const RESULT = /^test (.+?)(?: - should panic)? \.\.\. (ok|FAILED|ignored)\b/gm;

function messageOf(output: string, name: string): string {
  const [, section = ''] = output.split(`---- ${name} stdout ----\n`);
  const [text = ''] = section.split(/^(?:---- |failures:$|stack backtrace:$)/m);
  return text.slice(Math.max(0, text.search(/^thread '/m))).replace(/^thread '.*?'(?: \(\d+\))? /, '');
}

/** The lines of Rust's test harness, which has JSON only on nightly. A suite is the source file that a test program starts from. */
export function readCargo(output: string): TestResult[] {
  return output.split(/^ +Running (?:unittests )?/m).flatMap((part) => {
    const suite = /^(.*) \(.*\)$/.exec(part.split('\n', 1)[0] ?? '')?.[1] ?? '';
    return [...part.matchAll(RESULT)].map(([, name = '', word]) => ({
      suite,
      name,
      outcome: OUTCOMES[word as keyof typeof OUTCOMES],
      message: word === 'FAILED' ? messageOf(part, name) : '',
    }));
  });
}
