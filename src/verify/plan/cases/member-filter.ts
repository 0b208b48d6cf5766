import type { Operation, Parameter } from '../../contract/contract.ts';
import { pointerTo } from '../../contract/schemas.ts';
import type { Context } from '../context.ts';
import { expectSuccess } from '../expectations.ts';
import { expectListed, expectUnlisted, listingOf } from '../listing.ts';
import { LeftOut } from '../plan.ts';
import { embeddedId } from '../references.ts';
import { bodyFor } from '../requests.ts';
import type { Call, Case, Scenario } from '../scenario.ts';
import { fromReply, isRandom, valueAt } from '../values.ts';
import { ID, nameKey } from '../words.ts';

/** For `?tags=7`, where each item holds tags of its own. */
export function memberCase(
  context: Context,
  lister: Operation,
  creator: Operation,
  { name, schema, description }: Parameter,
): Case | undefined {
  const takesId = ID.test(name) || /\bids?\b/i.test(description) || schema.type === 'integer';
  const [written, id] = (takesId && embeddedId(context, creator, nameKey(name).replace(/id$/, ''))) || [];
  if (!written || !id) return undefined;
  const write = (scenario: Scenario): void => {
    const [wanted, other] = ['wanted', 'other'].map((title) =>
      scenario.prepare(creator, title, { body: bodyFor(scenario, creator, { including: written.keys }) }),
    ) as [Call, Call];
    const [listed, unlisted] = [wanted, other].map((item) => listingOf(scenario, item));
    if (listed?.lister !== lister || !unlisted) throw new LeftOut();
    const found = scenario.call(lister, 'found', {
      query: { [name]: fromReply(wanted.reply, 'at', [pointerTo(id.keys)]) },
    });
    expectSuccess(scenario, found, { situation: 'filter', field: name }, 'attempt');
    expectListed(scenario, found, listed, 'behaviour');
    // Two items with the same text may share one tag.
    if (isRandom(valueAt(other.body, written.keys) ?? null))
      expectUnlisted(scenario, found, 'behaviour', unlisted);
  };
  return { name: `filters by ${name}`, write };
}
