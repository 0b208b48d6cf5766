import { type Caller, isAdministrator, PLAIN_ROLE } from '../../callers/caller.ts';
import { answerOf, type Operation } from '../../contract/contract.ts';
import type { Context } from '../context.ts';
import { expectRefusal } from '../expectations.ts';
import { LeftOut } from '../plan.ts';
import { bodyFor } from '../requests.ts';
import { collectionOf, creatorOf, isCreator, keyNameOf } from '../resources.ts';
import type { Case, Scenario } from '../scenario.ts';
import { OWNERSHIP } from '../situations.ts';
import { mentions } from '../words.ts';
import { listingOf } from './actions.ts';

const PLAIN_REFUSAL =
  /^(?:forbidden|access denied|not (?:allowed|permitted|authori[sz]ed)|.*permissions?.*)\.?$/i;
const ONLY_THE_OWNER = /\bonly\b.*\b(?:owner|author|creator|their own)\b|\b(?:owner|author)[ -]only\b/i;
/** "You cannot review your own book" refuses the owner, and nobody else. */
const AGAINST_THE_OWNER = /^(?!.*(?:only|other|not (?:your|their))).*\b(?:your|their|one's) own\b/i;
const OWN_ITEMS = /\b(?:own|(?:caller|(?:current|authenticated|signed-in) user)'s)\b/i;

/** The status for another user's item, if the contract has such a rule: by the role `owner`, or in words. */
function ownersStatus({ contract }: Context, operation: Operation): number | undefined {
  const { roles, access, path, text } = operation;
  const refusals = [403, 404].flatMap((status) => answerOf(operation, status) ?? []);
  const told = refusals.find(
    ({ description }) => OWNERSHIP.test(description) && !AGAINST_THE_OWNER.test(description),
  );
  const status = Number((told ?? refusals[0])?.status ?? 403);
  if (roles.length > 0) return roles.includes('owner') ? status : undefined;
  if (access === 'public' || !path.includes('{')) return undefined;
  // A plain 403 that creating the item does not have can only be about whose it is.
  const creator = keyNameOf(operation) ? creatorOf(contract, collectionOf(path)) : undefined;
  const isPlain =
    PLAIN_REFUSAL.test(answerOf(operation, 403)?.description ?? '') &&
    creator?.access === 'protected' &&
    !answerOf(creator, 403);
  return told || isPlain || (refusals.length > 0 && ONLY_THE_OWNER.test(text)) ? status : undefined;
}

/** An owner, and a stranger whose role gives no right to other people's items. */
function twoUsers(scenario: Scenario, operation: Operation, creator: Operation | undefined): Caller {
  const { context } = scenario;
  const said = `${operation.text} ${answerOf(operation, 403)?.description} ${operation.roles}`;
  const isOrdinary = (caller: Caller): boolean =>
    caller.roles.every(
      (role) =>
        PLAIN_ROLE.test(role) ||
        (!isAdministrator(caller) &&
          !mentions(said, role) &&
          context.callers.some((each) => each !== caller && each.roles.includes(role))),
    );
  const stranger = context.callers.findLast(isOrdinary);
  const owner = context.callers.find(
    (each) => each !== stranger && context.mayCall(each, creator ?? operation),
  );
  if (!stranger || !owner)
    throw new LeftOut('It needs a second caller, without a role. Add one to verify.auth.');
  scenario.actor = owner;
  return stranger;
}

function refuse(
  scenario: Scenario,
  operation: Operation,
  caller: Caller,
  situation: 'not-owner' | 'wrong-role',
  status: number,
): void {
  const keys = scenario.keysFor(operation);
  if (situation === 'not-owner' && keys.at(-1)?.source !== 'created') throw new LeftOut();
  const request = {
    keys,
    body: bodyFor(scenario, operation),
    proof: scenario.sessionOf(caller).proofFor(operation),
  };
  expectRefusal(
    scenario,
    scenario.call(operation, 'refused', request),
    { situation },
    'security',
    [status],
    [401, 404],
  );
}

function ownList(context: Context, lister: Operation): Case[] {
  const creator = creatorOf(context.contract, lister.path);
  const isStated =
    lister.roles.includes('owner') ||
    (OWN_ITEMS.test(lister.text) && !/shared|public|member|team|\bor\b/i.test(lister.text));
  if (!isStated || !creator || !isCreator(context.contract, creator)) return [];
  const write = (scenario: Scenario): void => {
    const stranger = twoUsers(scenario, lister, creator);
    const listing = listingOf(scenario, scenario.prepare(creator, 'item'));
    if (listing?.lister !== lister) throw new LeftOut();
    const { reply } = scenario.prepare(lister, 'listed', {
      proof: scenario.sessionOf(stranger).proofFor(lister),
    });
    scenario.expect(reply, 'expectNone', 'security', listing.list, listing.key, listing.value);
    scenario.claims.push({ operation: lister, situation: 'not-owner' });
  };
  return [{ name: "leaves out another user's item", write }];
}

/** The tests of who may do what, among callers who are signed in. */
export function rightsCases(context: Context, operation: Operation): Case[] {
  const isFlatList = operation.method === 'GET' && !operation.path.includes('{');
  const status = isFlatList ? undefined : ownersStatus(context, operation);
  if (status !== undefined) {
    const creator = creatorOf(context.contract, collectionOf(operation.path));
    const write = (scenario: Scenario): void =>
      refuse(scenario, operation, twoUsers(scenario, operation, creator), 'not-owner', status);
    return [{ name: "refuses another user's item", write }];
  }
  const roles = context.rolesOf(operation);
  if (roles.length === 0 || context.touchesCaller(operation))
    return isFlatList ? ownList(context, operation) : [];
  const write = (scenario: Scenario): void => {
    const outsider = context.callers.findLast(
      (each) => !isAdministrator(each) && !context.mayCall(each, operation),
    );
    if (!outsider)
      throw new LeftOut(`It needs a caller who is not ${roles.join(' or ')}. Add one to verify.auth.`);
    refuse(scenario, operation, outsider, 'wrong-role', 403);
  };
  return [{ name: 'refuses a caller without the role', write }];
}
