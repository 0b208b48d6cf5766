import type { RequirementItem } from '../../trace/requirements/item.ts';
import type { Endpoint, Method } from '../design/api.ts';

/** An expression in a test. Its helpers and methods are those of the support files in templates/verify. */
export type Value =
  | { kind: 'literal'; value: string | number | boolean | null }
  | { kind: 'list'; items: Value[] }
  | { kind: 'record'; entries: [string, Value][] }
  | { kind: 'helper'; name: 'unique' | 'padded' | 'fill'; args: Value[] }
  | { kind: 'reply'; reply: string; name: 'at' | 'sent' | 'bearer' | 'cookies' | 'cookie'; args: Value[] };

/** What it means when a check fails. The test prints it, and the violation is classified by it. */
export type Concern = 'setup' | 'security' | 'data' | 'state' | 'behaviour' | 'input' | 'limit' | 'message';

export type CheckName =
  | 'expectStatus'
  | 'expectStatusBetween'
  | 'expectField'
  | 'expectType'
  | 'expectText'
  | 'expectSome'
  | 'expectNone'
  | 'expectEvery'
  | 'expectAtMost';

export type Step =
  | { kind: 'request'; reply: string; method: Method; path: Value; headers: Value; body: Value }
  | { kind: 'check'; reply: string; name: CheckName; concern: Concern; args: Value[] };

export type Situation =
  | 'success'
  | 'default'
  | 'filter'
  | 'page-size'
  | 'at-limit'
  | 'missing'
  | 'invalid'
  | 'past-limit'
  | 'duplicate'
  | 'not-found'
  | 'anonymous'
  | 'bad-token'
  | 'bad-login'
  | 'wrong-role'
  | 'not-owner';

/** One behaviour that a test proves. Requirements are linked to these, and through them to tests. */
export interface Claim {
  endpoint: Endpoint;
  situation: Situation;
  field?: string;
  /** Which end of the field's range is tried. */
  bound?: 'lower' | 'upper';
  limit?: number;
  /** The design shows no body, so nothing but the status is checked. */
  isStatusOnly?: boolean;
  status?: number;
  message?: string;
}

export interface PlannedTest {
  /** Unique in its suite, even when reduced to letters and digits. */
  title: string;
  exercises: string;
  claims: Claim[];
  steps: Step[];
  requirements: RequirementItem[];
}

export interface Suite {
  name: string;
  tests: PlannedTest[];
}

/** A test that the design does not say enough to write. */
export interface Skip {
  endpoint: Endpoint;
  test: string;
  reason: string;
}

export interface Plan {
  suites: Suite[];
  skips: Skip[];
  /** By reference, why no test reaches a requirement. */
  unreached: Map<string, string>;
}

/** Thrown while a test is planned. The message says what to add to the design. */
export class NotStated extends Error {}
