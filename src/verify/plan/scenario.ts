import { remember } from '../../core/collections.ts';
import { quote } from '../../core/words.ts';
import { camelCase } from '../../english/word-forms.ts';
import { ANY_SUCCESS, type Api, type Endpoint, endpointName } from '../design/api.ts';
import { type Account, mayCall, noAccountFor, takesCredentials } from './accounts.ts';
import { itemsFor, validBody, validValue } from './fixtures.ts';
import type { Linker } from './link.ts';
import { type CheckName, type Claim, type Concern, NotStated, type Step, type Value } from './plan.ts';
import { type Fault, type Rejection, rejectionOf } from './rejections.ts';
import type { Request, Sent } from './requests.ts';
import { csrfToken, signIn } from './sessions.ts';
import { successesOf } from './shapes.ts';
import { fill, json, NOTHING, pointer, record } from './values.ts';

const MOST_NESTED = 6;

/** Collects the steps of one test, which makes all that it needs and so depends on no other. */
export class Scenario {
  readonly api: Api;
  readonly accounts: Account[];
  readonly steps: Step[] = [];
  readonly claims: Claim[] = [];
  /** Whoever may call the endpoint under test also makes its fixtures, and so owns them. */
  actor: Account | undefined;
  readonly #sessions = new Map<Account, Value>();
  readonly #linker: Linker;
  #depth = 0;

  constructor(api: Api, accounts: Account[], linker: Linker, subject: Endpoint) {
    this.#linker = linker;
    this.api = api;
    this.accounts = accounts;
    this.actor = this.accounts.find((account) => mayCall(account, subject));
  }

  headersOf(account: Account): Value {
    return remember(this.#sessions, account, () => signIn(this, account));
  }

  keepSession(account: Account, headers: Value): void {
    this.#sessions.set(account, headers);
  }

  headersFor(endpoint: Endpoint): Value {
    if (!takesCredentials(this.api, endpoint)) return NOTHING;
    const account = [this.actor, ...this.accounts].find((each) => each && mayCall(each, endpoint));
    if (!account) throw noAccountFor(this.api, endpoint);
    return this.headersOf(account);
  }

  /** Runs a part that the test can do without. If the design does not support it, it leaves no steps. */
  attempt<Result>(part: () => Result): Result | undefined {
    const [stepCount, claimCount] = [this.steps.length, this.claims.length];
    const signedIn = new Set(this.#sessions.keys());
    try {
      return part();
    } catch (error) {
      if (!(error instanceof NotStated)) throw error;
      this.steps.length = stepCount;
      this.claims.length = claimCount;
      for (const account of this.#sessions.keys()) if (!signedIn.has(account)) this.#sessions.delete(account);
      return undefined;
    }
  }

  send(name: string, endpoint: Endpoint, request: Request = {}): Sent {
    if (this.#depth === MOST_NESTED)
      throw new NotStated(`What ${endpointName(endpoint)} needs leads in a circle.`);
    this.#depth++;
    try {
      const { auth } = this.api;
      if (auth?.csrf && endpoint.method !== 'GET' && takesCredentials(this.api, endpoint)) {
        if (!csrfToken(auth, ''))
          throw new NotStated(
            `The design does not say where the value of ${auth.csrf.header} comes from. Show it in the login's response.`,
          );
      }
      const headers = request.headers ?? this.headersFor(endpoint);
      const ids = request.ids ?? itemsFor(this, endpoint).ids;
      const body = request.body ?? validBody(this, endpoint);
      const needed = endpoint.query.filter(
        (field) => field.required && !endpoint.path.includes(`${field.name}=`),
      );
      const query = new Map(needed.map((field) => [field.name, validValue(this, endpoint, field)]));
      for (const [key, value] of request.query ?? []) query.set(key, value);
      const pairs = [...query.keys()].map((key) => `${encodeURIComponent(key)}={value}`).join('&');
      const template = pairs
        ? `${endpoint.path}${endpoint.path.includes('?') ? '&' : '?'}${pairs}`
        : endpoint.path;
      if (!/^\/[!-~]*$/.test(template))
        throw new NotStated(`${quote(endpoint.path)} is not a percent-encoded path.`);
      const reply = this.#freeName(camelCase(name));
      const path = fill(template, [...ids, ...query.values()]);
      const content = endpoint.body?.length ? record(body) : NOTHING;
      this.steps.push({ kind: 'request', reply, method: endpoint.method, path, headers, body: content });
      return { endpoint, reply, ids, body };
    } finally {
      this.#depth--;
    }
  }

  /** A request that only prepares the test. Any success will do, so that a wrong status fails only its own test. */
  prepare(name: string, endpoint: Endpoint, request?: Request): Sent {
    const sent = this.send(name, endpoint, request);
    this.expectAnySuccess(sent, 'setup');
    return sent;
  }

  check({ reply }: Sent, name: CheckName, concern: Concern, ...args: Value[]): void {
    this.steps.push({ kind: 'check', reply, name, concern, args });
  }

  expectAnySuccess(sent: Sent, concern: Concern): void {
    this.check(sent, 'expectStatusBetween', concern, json(200), json(299));
  }

  /** Gives the status, where the specs name exactly one. */
  expectSuccess(sent: Sent): number | undefined {
    const [status, another] = new Set(
      successesOf(sent.endpoint)
        .map((response) => response.status)
        .filter((each) => each !== ANY_SUCCESS),
    );
    const exact =
      another === undefined
        ? (status ?? this.#linker.answerTo({ endpoint: sent.endpoint, situation: 'success' }).status)
        : undefined;
    if (exact) this.check(sent, 'expectStatus', 'behaviour', json(exact));
    else this.expectAnySuccess(sent, 'behaviour');
    return exact;
  }

  #freeName(name: string): string {
    const taken = this.steps.filter(
      ({ kind, reply }) => kind === 'request' && reply.replace(/\d+$/, '') === name,
    );
    return taken.length === 0 ? name : `${name}${taken.length + 1}`;
  }

  isDemanded(endpoint: Endpoint, fault: Fault): boolean {
    return this.#linker.isDemanded({ endpoint, ...fault });
  }

  /** What the design answers to a fault, completed by the criteria. Undefined when neither says. */
  rejectionOf(
    endpoint: Endpoint,
    fault: Fault,
    designed = rejectionOf(this.api, endpoint, fault),
  ): Rejection | undefined {
    const stated = this.#linker.answerTo({ endpoint, ...fault, ...designed });
    const rejection = {
      status: designed?.status ?? stated.status,
      message: designed?.message ?? stated.message,
    };
    return designed || rejection.status ? rejection : undefined;
  }

  /** With a `fault`, the test also claims to prove that the endpoint refuses it. */
  expectRejection(sent: Sent, concern: Concern, rejection: Rejection = {}, fault?: Fault): void {
    const { status, message } = rejection;
    if (fault) this.claims.push({ endpoint: sent.endpoint, ...fault, ...rejection });
    const [lowest, highest] = concern === 'security' ? [401, 403] : [400, 422];
    if (status) this.check(sent, 'expectStatus', concern, json(status));
    else this.check(sent, 'expectStatusBetween', concern, json(lowest), json(highest));
    if (message === undefined) return;
    const keys = this.api.errorMessagePath;
    if (keys) this.check(sent, 'expectField', 'message', pointer(keys), json(message));
    else this.check(sent, 'expectText', 'message', json(message));
  }
}
