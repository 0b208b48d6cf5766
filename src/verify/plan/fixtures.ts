import { remember } from '../../core/collections.ts';
import { PASSWORD } from '../callers/caller.ts';
import { type Json, type Node, type Operation, type Parameter, successSchema } from '../contract/contract.ts';
import { flatten, type Place, placesIn, pointerTo } from '../contract/schemas.ts';
import { LOGIN_NAME } from './context.ts';
import { LeftOut } from './plan.ts';
import { embeddedId, OWN_ID, referredBy } from './references.ts';
import { bodyFor } from './requests.ts';
import {
  collectionOf,
  creatorOf,
  isCreator,
  itemOperations,
  keyNameOf,
  listerOf,
  nounOf,
  operationAt,
} from './resources.ts';
import { examplesOf, scalar } from './scalars.ts';
import type { Call, Fixtures, Key, Scenario, Sighting } from './scenario.ts';
import { sight } from './sighting.ts';
import { sharedFields } from './stored.ts';
import { fromReply, joined, type Sample, sentAt, standIn } from './values.ts';
import { ID, nameKey } from './words.ts';

const PEOPLE = /^(?:user|account|member|profile|admin)$/;

export class ItemFinder implements Fixtures {
  readonly #scenario: Scenario;
  /** By noun. `undefined` while the item is being created, so that a reference to its own kind ends. */
  readonly #items = new Map<string, Call | undefined>();
  readonly #parts = new Map<string, Key>();
  readonly #sightings = new Map<Call, Sighting | undefined>();
  readonly #lists = new Map<Operation, string>();

  constructor(scenario: Scenario) {
    this.#scenario = scenario;
  }

  adopt(call: Call): void {
    this.#items.set(nounOf(call.operation.path), call);
  }

  #item(creator: Operation): Call | undefined {
    const noun = nounOf(creator.path);
    if (!this.#items.has(noun)) {
      this.#items.set(noun, undefined);
      this.adopt(this.#scenario.prepare(creator, `new ${noun}`));
    }
    return this.#items.get(noun);
  }

  keyOf(item: Call, name: string, example: Json = ''): Key {
    const { operation, reply } = item;
    const { context } = this.#scenario;
    const isSame = (place: Place): boolean => nameKey(place.name) === nameKey(name);
    const replied = placesIn(context.contract.document, successSchema(operation)).find(isSame)?.name;
    const field = context.fieldsOf(operation).find(isSame);
    const sent = field && !replied ? sentAt(item, field.keys) : undefined;
    if (sent !== undefined) return { value: sent, source: 'created' };
    const noun = nounOf(operation.path);
    const isId = ID.test(name) || nameKey(name) === noun;
    const others = replied && !isId ? [] : ['id', '_id', `${noun}Id`, `${noun}_id`, 'uuid'];
    const names = [...new Set([replied ?? name, ...others])];
    const seen = context.lessons.keyless.has(operation) ? this.#sighting(item) : undefined;
    const value = seen
      ? fromReply(seen.listed.reply, 'keyWhere', [seen.list, seen.pointer, seen.value, ...names], example)
      : fromReply(reply, 'find', names, example);
    return { value, source: replied || isId ? 'created' : 'listed' };
  }

  #sighting(item: Call): Sighting | undefined {
    // The list's own query may ask for this item.
    if (!this.#sightings.has(item))
      this.#sightings.set(item, undefined).set(item, sight(this.#scenario, item));
    return this.#sightings.get(item);
  }

  sightingFor({ path }: Operation): Sighting | undefined {
    const item = this.#items.get(nounOf(path));
    return item && this.#sightings.get(item);
  }

  #listed(lister: Operation): string {
    return remember(
      this.#lists,
      lister,
      () => this.#scenario.prepare(lister, `${nounOf(lister.path)} list`).reply,
    );
  }

  copy(writer: Operation, { name, schema, keys }: Place): Sample | undefined {
    const { context } = this.#scenario;
    const lister = operationAt(context.contract, 'GET', collectionOf(writer.path));
    // With another item's id, the request could overwrite that item.
    if (!lister || (ID.test(name) && nameKey(name).startsWith(nounOf(writer.path)))) return undefined;
    const shared = sharedFields(context, writer, lister, true);
    const [, listed] = shared.find(([field]) => pointerTo(field.keys) === pointerTo(keys)) ?? [];
    const example = listed && standIn(scalar(context.validator, { name, schema, variant: 0 }));
    return listed && fromReply(this.#listed(lister), 'at', [pointerTo(listed)], example);
  }

  /** For an item that is made only as a part of another. */
  #embedded(noun: string, example: Json): Key | undefined {
    const scenario = this.#scenario;
    const { context } = scenario;
    const creator = context.contract.operations.find((each) => embeddedId(context, each, noun));
    const [written, id] = (creator && embeddedId(context, creator, noun)) ?? [];
    if (!creator || !written || !id || this.#items.has(noun)) return this.#parts.get(noun);
    this.#items.set(noun, undefined);
    const body = bodyFor(scenario, creator, { including: written.keys });
    const { reply } = scenario.prepare(creator, `with ${noun}`, { body });
    this.#parts.set(noun, {
      value: fromReply(reply, 'at', [pointerTo(id.keys)], example),
      source: 'created',
    });
    return this.#parts.get(noun);
  }

  #seeded(noun: string, name: string): Json | undefined {
    const tables = [...this.#scenario.context.contract.seeds];
    const own = tables.filter(([table]) => nameKey(table).startsWith(noun));
    const cells = (name === 'id' ? own : [...own, ...tables]).flatMap(([, [row]]) =>
      Object.entries(row ?? {}),
    );
    return cells.find(([column]) => nameKey(column) === nameKey(name))?.[1];
  }

  /** From an item that the test creates, else from the seeds, a list or an example. */
  #existing(collection: string, name: string, schema: Node, mayBeListed: boolean): Key | undefined {
    const { context } = this.#scenario;
    const { contract, registration } = context;
    const example = standIn(scalar(context.validator, { name, schema, variant: 0 }));
    const isPerson = /^(?:email|username)$/.test(nameKey(name)) || nounOf(collection) === 'user';
    const creator = creatorOf(contract, collection) ?? (isPerson ? registration : undefined);
    const item = creator && (this.#items.get(nounOf(collection)) ?? this.#item(creator));
    if (item) return this.keyOf(item, name, example);
    const embedded = creator || !ID.test(name) ? undefined : this.#embedded(nounOf(collection), example);
    if (embedded) return embedded;
    const seeded = this.#seeded(nounOf(collection), name);
    if (seeded !== undefined)
      return {
        value: /integer|number/.test(schema.type) ? Number(seeded) : String(seeded),
        source: 'stated',
      };
    const lister = mayBeListed && !schema.enum && !creator ? listerOf(contract, collection) : undefined;
    if (!lister || lister.path.split('{').length > collection.split('{').length) return undefined;
    return {
      ...this.keyOf({ operation: lister, reply: this.#listed(lister), keys: [] }, name, example),
      source: 'listed',
    };
  }

  pathKey(operation: Operation, { name, schema: written }: Parameter): Key {
    const { contract, validator } = this.#scenario.context;
    const schema = flatten(contract.document, written);
    const collection = operation.path.slice(0, operation.path.indexOf(`{${name}}`)).replace(/\/$/, '');
    // Adding a comment to an item leaves the item as it is.
    const isLast = operation.path.lastIndexOf('{') === operation.path.indexOf(`{${name}}`);
    const isChanged = isLast && operation.method !== 'GET' && !isCreator(contract, operation);
    const key = this.#existing(collection, name, schema, !isChanged) ?? {
      value: scalar(validator, { name, schema, variant: 0 }),
      source: schema.enum || examplesOf(schema).length > 0 ? 'stated' : 'made up',
    };
    const isKept = operation.method === 'DELETE' || PEOPLE.test(nounOf(collection).replace('account', ''));
    const isGuessed = key.source === 'made up' && typeof key.value === 'number';
    if (isChanged && ((key.source === 'stated' && isKept) || isGuessed))
      throw new LeftOut(
        `It would change an item that the test did not create. Add POST ${collection} to the contract, or mark it with x-deferred: true.`,
      );
    // In /folders/{id}/folders/{id}, both keys would be the same folder's.
    const isRepeated = operation.path.split(collection.slice(collection.lastIndexOf('/'))).length > 2;
    return isRepeated ? { ...key, source: 'made up' } : key;
  }

  reference(operation: Operation, place: Place): Sample | undefined {
    const { name, schema, isRequired, keys } = place;
    if (schema.type === 'object' || schema.type === 'array' || schema.enum) return undefined;
    const scenario = this.#scenario;
    const { contract } = scenario.context;
    if (PASSWORD.test(name) && /current|old/i.test(name)) return scenario.session(operation)?.password;
    if (/^refresh(?:_?token)?$/i.test(name)) {
      const reply = scenario.session(operation)?.reply;
      return reply && fromReply(reply, 'find', [name], 'token');
    }
    const creates = isCreator(contract, operation);
    const ownKeys = itemOperations(contract, operation).map((each) => nameKey(keyNameOf(each) ?? ''));
    const collection = referredBy(contract, operation, place);
    const isOwn = collection !== undefined && nounOf(collection) === nounOf(operation.path);
    if (creates && ownKeys.includes(nameKey(name)) && keys.length === 1 && (isOwn || !collection))
      return undefined;
    const inPath = operation.parameters.find(
      (each) => each.place === 'path' && nameKey(each.name) === nameKey(name),
    );
    if (inPath && keys.length === 1) return this.pathKey(operation, inPath).value;

    if (/^e-?mail$/i.test(name) && /forgot|recover|reset|resend/i.test(operation.path))
      return this.#existing('/users', name, schema, false)?.value;

    const isId = ID.test(name);
    const isOther = collection !== undefined && (!isOwn || OWN_ID.test(name));
    const key = isOther ? this.#existing(collection, isId ? name : 'id', schema, !isOwn)?.value : undefined;
    if (key !== undefined) return schema.type === 'string' && !isId ? joined(key) : key;
    const isSeededKey = [...contract.seeds.values()].some(([row]) => Object.keys(row ?? {})[0] === name);
    const seeded = isSeededKey && !LOGIN_NAME.test(nameKey(name)) ? this.#seeded('', name) : undefined;
    return seeded ?? (!isRequired && (collection || (isId && !OWN_ID.test(name))) ? null : undefined);
  }
}
