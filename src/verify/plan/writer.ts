import { remember } from '../../core/collections.ts';
import { camelCase } from '../../english/word-forms.ts';
import { type Caller, CREDENTIAL_HEADER } from '../callers/caller.ts';
import type { Operation } from '../contract/contract.ts';
import { encoded, formTemplate, pairsOf } from './bodies.ts';
import type { Context } from './context.ts';
import { ItemFinder } from './fixtures.ts';
import { type CheckName, type Claim, type Concern, LeftOut, type Step } from './plan.ts';
import { bodyFor, parameterValue } from './requests.ts';
import type { Call, Fixtures, Key, Proof, Request, Scenario, Session } from './scenario.ts';
import { signIn } from './sessions.ts';
import { filled, type Sample, toValue } from './values.ts';
import { distinctNames } from './words.ts';

const SIGN_OUT = /(?:log|sign)-?(?:out|off)/i;
const TOUCHES_SESSION = /refresh|revoke|\/(?:sessions?|tokens?)(?:\/current)?\/?$/i;

export class ScenarioWriter implements Scenario {
  readonly context: Context;
  readonly fixtures: Fixtures = new ItemFinder(this);
  readonly steps: Step[] = [];
  readonly claims: Claim[] = [];
  readonly operations: Operation[] = [];
  readonly endsSession: boolean;
  actor: Caller | undefined;
  readonly #sessions = new Map<Caller, Session>();
  readonly #distinct = distinctNames();

  constructor(context: Context, subject: Operation) {
    this.context = context;
    this.endsSession =
      subject.method !== 'GET' && (SIGN_OUT.test(subject.path) || TOUCHES_SESSION.test(subject.path));
    this.actor = context.callerFor(subject);
    if (this.actor?.login && context.registration && context.touchesCaller(subject))
      this.actor = { ...this.actor, name: 'new user', isNew: true };
  }

  sessionOf(caller: Caller): Session {
    return remember(this.#sessions, caller, () => signIn(this, caller));
  }

  session(operation: Operation): Session | undefined {
    const { context, actor } = this;
    const isAllowed =
      actor && context.mayCall(actor, operation) && !(actor.isNew && operation === context.registration);
    const caller = isAllowed ? actor : context.callerFor(operation);
    return caller && this.sessionOf(caller);
  }

  proofFor(operation: Operation): Proof {
    const { context } = this;
    const isEntrance =
      operation === context.login || (operation === context.registration && operation.access === 'open');
    if (operation.access === 'public' || isEntrance) return { headers: {} };
    if (SIGN_OUT.test(operation.path) && operation.method !== 'GET' && this.actor && !this.actor.login)
      throw new LeftOut(
        'It could end the session of every later test. Give the caller a login in verify.auth.',
      );
    const session = this.session(operation);
    if (session || operation.access === 'open') return session?.proofFor(operation) ?? { headers: {} };
    const roles = context.rolesOf(operation).join(' or ');
    throw new LeftOut(
      `It needs a caller${roles && ` with the role ${roles}`}. Add one to verify.auth, or pass --header.`,
    );
  }

  keysFor(operation: Operation): Key[] {
    return Array.from(operation.path.matchAll(/\{([^{}]*)\}/g)).flatMap(([, name]) =>
      operation.parameters
        .filter((each) => each.place === 'path' && each.name === name)
        .map((each) => this.fixtures.pathKey(operation, each)),
    );
  }

  call(operation: Operation, name: string, request: Request = {}): Call {
    const { proof = this.proofFor(operation), keys = this.keysFor(operation) } = request;
    const { body = bodyFor(this, operation) } = request;
    const required = (place: string): Record<string, Sample> =>
      Object.fromEntries(
        operation.parameters
          .filter((each) => each.place === place && each.isRequired)
          .filter(
            (each) =>
              place !== 'header' || /idempotency/i.test(each.name) || !CREDENTIAL_HEADER.test(each.name),
          )
          .map((each) => [each.name, parameterValue(this, operation, each)]),
      );
    const given = Object.entries({ ...required('query'), ...proof.query, ...request.query });
    const query = pairsOf(Object.fromEntries(given.filter(([, value]) => value !== undefined)) as Sample);
    const template = operation.path.replace(/[^{}]+(?![^{]*\})/g, encodeURI);
    const separator = query.length === 0 ? '' : template.includes('?') ? '&' : '?';
    const path = filled(template + separator + formTemplate(query), [
      ...keys.map(({ value }) => value),
      ...query.map(([, value]) => value),
    ]);
    const [content, type] =
      operation.body && body !== undefined
        ? encoded(this.context.contract.document, operation.body, body)
        : [];
    const headers = { ...required('header'), ...proof.headers, ...(type && { 'Content-Type': type }) };
    this.operations.push(operation);
    return { operation, keys, body, reply: this.send(name, operation.method, path, headers, content) };
  }

  prepare(operation: Operation, name: string, request?: Request): Call {
    const call = this.call(operation, name, request);
    this.expectBetween(call.reply, 'setup', 200, 299);
    return call;
  }

  send(
    name: string,
    method: string,
    path: Sample,
    headers: Record<string, Sample>,
    body: Sample = null,
  ): string {
    const reply = this.#distinct(camelCase(/^[a-z]/i.test(name) ? name : `the ${name}`));
    const given = Object.keys(headers).length > 0 ? headers : null;
    this.steps.push({
      kind: 'request',
      reply,
      method,
      path: toValue(path),
      headers: toValue(given),
      body: toValue(body),
    });
    return reply;
  }

  expect(reply: string, name: CheckName, concern: Concern, ...args: Sample[]): void {
    this.steps.push({ kind: 'check', reply, name, concern, args: args.map(toValue) });
  }

  expectBetween(reply: string, concern: Concern, lowest: number, highest: number): void {
    if (lowest === highest) this.expect(reply, 'expectStatus', concern, lowest);
    else this.expect(reply, 'expectStatusBetween', concern, lowest, highest);
  }
}
