import type { Caller } from '../../callers/caller.ts';
import { isAdministrator, PLAIN_ROLE } from '../../callers/caller.ts';
import type { Contract, Operation } from '../../contract/contract.ts';
import { answerOf } from '../../contract/contract.ts';
import { collectionOf, creatorOf, keyNameOf } from '../items/resources.ts';
import { OWNERSHIP } from '../situations.ts';
import { mentions } from '../words.ts';

// Who may call an operation. `x-roles` says so outright. Most contracts say it only in words.

/** A 403 that gives no reason but the caller's rights. */
const PLAIN_REFUSAL =
  /^(?:forbidden|access denied|unauthori[sz]ed)\W*$|not (?:allowed|permitted|authori)|permission/i;
const ONLY_THE_OWNER =
  /\bonly\b.*\b(?:owner|author|creator|own)\b|\b(?:owner|author)[ -](?:only|or)\b|\bowned by/i;
/** "You cannot review your own book" refuses the owner, and nobody else. */
const AGAINST_THE_OWNER = /^(?!.*(?:only|other|not (?:your|their))).*\b(?:your|their|one's) own\b/i;

/** The statuses for another user's item, if the contract has such a rule: by the role `owner`, or in words. */
export function ownersStatuses(contract: Contract, operation: Operation): number[] | undefined {
  const { roles, access, path, text } = operation;
  const told = [403, 404, 401].find((status) => {
    const said = answerOf(operation, status)?.description ?? '';
    return OWNERSHIP.test(said) && !AGAINST_THE_OWNER.test(said);
  });
  if (roles.length > 0)
    return roles.includes('owner') ? [told ?? (answerOf(operation, 403) ? 403 : 404)] : undefined;
  if (access === 'public' || !path.includes('{')) return undefined;
  if (told) return [told];
  // A plain 403 that creating the item does not have can only be about whose it is.
  const creator = keyNameOf(operation) ? creatorOf(contract, collectionOf(path)) : undefined;
  const isPlain =
    PLAIN_REFUSAL.test(answerOf(operation, 403)?.description ?? '') &&
    creator?.access === 'protected' &&
    !answerOf(creator, 403);
  if (isPlain) return [403];
  return ONLY_THE_OWNER.test(text) ? [403, 404] : undefined;
}

const OWN_ITEMS = /\b(?:own|my|(?:caller|(?:current|authenticated|signed-in|logged.in) user)'s)\b/i;
const FOR_THE_CALLER = /\b(?:for|of|by|to) (?:the )?(?:current|authenticated|logged.in) user\b/i;

export function listsOwnItems({ roles, text }: Operation): boolean {
  const isSaid =
    (OWN_ITEMS.test(text) || FOR_THE_CALLER.test(text)) &&
    !/shared|public|member|team|visible|\bor\b/i.test(text);
  return roles.includes('owner') || isSaid;
}

const FOR_ADMINS = /(?<!or |and )\b(?:admin|superuser)s?[ -]only|\(admin\)|\brequires? (?:an? )?admin/i;

/** From `x-roles`, else the callers' roles that its scopes name, or that its path or its words reserve it for. */
export function rolesFor(operation: Operation, callers: readonly Caller[]): string[] {
  const { roles, scopes, text, path, access } = operation;
  if (roles.length > 0) return roles.filter((role) => role !== 'owner');
  const refusal = answerOf(operation, 403)?.description;
  const said = `${text}. ${refusal}`;
  const isForAdmins =
    access === 'protected' &&
    !/\bor (?:an? )?admin|admins? or\b/i.test(said) &&
    (FOR_ADMINS.test(text.split('. ')[0] ?? '') ||
      /\/admin\//.test(path) ||
      /\b(?:admin|superuser)/i.test(refusal ?? ''));
  const isReserved = (role: string): boolean =>
    refusal !== undefined &&
    /^\w+$/.test(role) &&
    new RegExp(
      `\\b(?:(?:only|requires?) (?:an? |the )?${role}s?\\b|${role}s?[ -](?:only|(?:role |access )?required))`,
      'i',
    ).test(said);
  const reserved = callers.flatMap((caller) =>
    caller.roles.filter(
      (role) => scopes.includes(role) || isReserved(role) || (isForAdmins && isAdministrator(caller)),
    ),
  );
  // "Admins and editors only" reserves it for both.
  const beside = callers
    .flatMap((caller) => caller.roles)
    .filter((role) => !PLAIN_ROLE.test(role) && mentions(said, role));
  return reserved.length > 0 ? [...new Set([...reserved, ...beside])] : [];
}
