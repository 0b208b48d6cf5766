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

const diagnosis = (
  category: Diagnosis['category'],
  severity: Priority,
  cause: string,
  hint: string,
): Diagnosis => ({
  category,
  severity,
  cause,
  hint,
});

/** `endpoint` is the name of the one that gave the wrong answer. */
export function diagnose({ concern, expected, actual }: Failure, endpoint: string): Diagnosis {
  const status = Number(/^status (\d+)/.exec(actual)?.[1] ?? 0);
  const wentThrough = status >= 200 && status < 300;
  const wantsSuccess = expected.startsWith('status 2');
  const answer = `Make ${endpoint} answer this request with ${expected}.`;
  if (concern === 'connection') {
    return actual === 'a timeout'
      ? diagnosis(
          'Infrastructure',
          'P4',
          'The application did not answer within 10 seconds.',
          `Find what ${endpoint} waits for.`,
        )
      : diagnosis(
          'Infrastructure',
          'P3',
          'The application closed the connection, or had stopped.',
          `Look for a crash in ${endpoint}.`,
        );
  }
  if (status >= 500) {
    return DATABASE_ERROR.test(actual)
      ? diagnosis('Data integrity', 'P1', 'The request ends in a database error.', answer)
      : diagnosis('Behavioural', 'P2', 'The request ends in an error that nothing handles.', answer);
  }
  if (concern === 'security' && wentThrough) {
    return diagnosis(
      'Security',
      'P1',
      'The caller is not checked.',
      `Check the caller before ${endpoint} does anything, and refuse with ${expected}.`,
    );
  }
  if (concern === 'security' && status === 0) {
    return diagnosis(
      'Security',
      'P1',
      'The reply gives away a secret.',
      `Leave it out of the reply of ${endpoint}: the test expects ${expected}.`,
    );
  }
  if (concern === 'data') {
    const hint = `Store what the request before it wrote, and return it from ${endpoint}: the test expects ${expected}.`;
    return diagnosis(
      'Data integrity',
      'P1',
      'What was written is lost or changed when it is read back.',
      hint,
    );
  }
  if (concern === 'state' && expected.startsWith('/')) {
    return diagnosis(
      'State',
      'P3',
      'The item is in the wrong state after the action.',
      `Save the new state: the test expects ${expected} from ${endpoint}.`,
    );
  }
  if (concern === 'state' && wentThrough === status > 0) {
    const hint = `Make the deletion take effect: after it, the test expects ${expected} from ${endpoint}.`;
    return diagnosis('State', 'P2', 'The item is still there after it was deleted.', hint);
  }
  if (concern === 'limit' && wantsSuccess)
    return diagnosis('Boundary', 'P2', 'A value at the limit is refused: the limit is too tight.', answer);
  if (concern === 'limit' && wentThrough)
    return diagnosis(
      'Boundary',
      'P3',
      'A value just past the limit is accepted: the limit is missing or off by one.',
      answer,
    );
  if (concern === 'input' && wentThrough)
    return diagnosis('Boundary', 'P2', 'Invalid input is accepted.', answer);
  if (concern === 'message')
    return diagnosis(
      'Behavioural',
      'P3',
      "The error message is not the design's.",
      `Use the exact text in ${endpoint}: the test expects ${expected}.`,
    );
  if (status === 0)
    return diagnosis(
      'Behavioural',
      'P2',
      "The reply's body is not the design's.",
      `Change the reply of ${endpoint}: the test expects ${expected}.`,
    );
  const cause =
    wantsSuccess && !wentThrough
      ? 'A valid request is refused, or the endpoint is missing.'
      : "The status is not the design's.";
  return diagnosis('Behavioural', 'P2', cause, answer);
}

/** For a test that fails in its own words, as an authored one does. */
export const UNDIAGNOSED: Diagnosis = diagnosis(
  'Behavioural',
  'P2',
  'The application does not do what the test expects.',
  'Change the application so that it meets the requirement.',
);
