import type { Concern } from '../plan/plan.ts';

export const PRIORITIES = ['P1', 'P2', 'P3', 'P4'] as const;
export type Priority = (typeof PRIORITIES)[number];

/** What a support file prints when a check fails. */
export interface Failure {
  concern: Concern | 'connection';
  request: string;
  expected: string;
  actual: string;
}

export interface Diagnosis {
  category: 'Security' | 'Data integrity' | 'Behavioural' | 'Boundary' | 'State' | 'Infrastructure';
  severity: Priority;
  cause: string;
  hint: string;
}

const FAILURE = /Spec check failed \((\w+)\): (.*)\r?\n[E\s]{1,40}expected: (.*)\r?\n[E\s]{1,40}actual: (.*)/;
const DATABASE_ERROR = /sql|constraint|deadlock|integrity/i;

export function readFailure(message: string): Failure | undefined {
  const [, concern, request = '', expected = '', actual = ''] = FAILURE.exec(message.slice(0, 20_000)) ?? [];
  return concern === undefined
    ? undefined
    : { concern: concern as Failure['concern'], request, expected, actual };
}

const CAUSES = {
  timeout: ['Infrastructure', 'P4', 'The application did not answer within 10 seconds.'],
  crash: ['Infrastructure', 'P3', 'The application closed the connection, or had stopped.'],
  database: ['Data integrity', 'P1', 'The request ends in a database error.'],
  lost: ['Data integrity', 'P1', 'What was written is lost or changed when it is read back.'],
  unchecked: ['Security', 'P1', 'The caller is not checked.'],
  leak: ['Security', 'P1', 'The reply gives away a secret.'],
  state: ['State', 'P3', 'The item is in the wrong state after the action.'],
  undeleted: ['State', 'P2', 'The item is still there after it was deleted.'],
  tight: ['Boundary', 'P2', 'A value at the limit is refused: the limit is too tight.'],
  loose: ['Boundary', 'P3', 'A value just past the limit is accepted: the limit is missing or off by one.'],
  input: ['Boundary', 'P2', 'Invalid input is accepted.'],
  unhandled: ['Behavioural', 'P2', 'The request ends in an error that nothing handles.'],
  message: ['Behavioural', 'P3', "The error message is not the design's."],
  body: ['Behavioural', 'P2', "The reply's body is not the design's."],
  refused: ['Behavioural', 'P2', 'A valid request is refused, or the endpoint is missing.'],
  status: ['Behavioural', 'P2', "The status is not the design's."],
} as const;
type Cause = keyof typeof CAUSES;

function causeOf({ concern, expected, actual }: Failure): Cause {
  const status = Number(/^status (\d+)/.exec(actual)?.[1] ?? 0);
  const isAboutBody = status === 0;
  const wentThrough = status >= 200 && status < 300;
  const wantsSuccess = expected.startsWith('status 2');
  if (concern === 'connection') return actual === 'a timeout' ? 'timeout' : 'crash';
  if (status >= 500) return DATABASE_ERROR.test(actual) ? 'database' : 'unhandled';
  if (concern === 'security' && wentThrough) return 'unchecked';
  if (concern === 'security' && isAboutBody) return 'leak';
  if (concern === 'data') return 'lost';
  if (concern === 'state' && expected.startsWith('/')) return 'state';
  if (concern === 'state' && (wentThrough || isAboutBody)) return 'undeleted';
  if (concern === 'limit' && wantsSuccess) return 'tight';
  if (concern === 'limit' && wentThrough) return 'loose';
  if (concern === 'input' && wentThrough) return 'input';
  if (concern === 'message') return 'message';
  if (isAboutBody) return 'body';
  return wantsSuccess && !wentThrough ? 'refused' : 'status';
}

/** `endpoint` is the name of the one that gave the wrong answer. */
export function diagnose(failure: Failure, endpoint: string): Diagnosis {
  const expects = `the test expects ${failure.expected}`;
  const hints: Partial<Record<Cause, string>> = {
    timeout: `Find what ${endpoint} waits for.`,
    crash: `Look for a crash in ${endpoint}.`,
    lost: `Store what the request before it wrote, and return it from ${endpoint}: ${expects}.`,
    unchecked: `Check the caller before ${endpoint} does anything, and refuse with ${failure.expected}.`,
    leak: `Leave it out of the reply of ${endpoint}: ${expects}.`,
    state: `Save the new state: ${expects} from ${endpoint}.`,
    undeleted: `Make the deletion take effect: after it, ${expects} from ${endpoint}.`,
    message: `Use the exact text in ${endpoint}: ${expects}.`,
    body: `Change the reply of ${endpoint}: ${expects}.`,
  };
  const kind = causeOf(failure);
  const [category, severity, cause] = CAUSES[kind];
  const hint = hints[kind] ?? `Make ${endpoint} answer this request with ${failure.expected}.`;
  return { category, severity, cause, hint };
}

/** For a test that fails in its own words, as an authored one does. */
export const UNDIAGNOSED: Diagnosis = {
  category: 'Behavioural',
  severity: 'P2',
  cause: 'The application does not do what the test expects.',
  hint: 'Change the application so that it meets the requirement.',
};
