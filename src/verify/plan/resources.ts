import { groupBy, remember } from '../../core/collections.ts';
import { type Contract, type Method, type Operation, routeKey } from '../contract/contract.ts';
import { nameKey } from './words.ts';

// How operations belong together, going by the shapes of their paths.

const ITEM_END = /\/\{([^{}]*)\}\/?$/;
const VERB_END =
  /\/(?:create|new|add|sign-?up|register|get|details?|list|all|update|edit|delete|remove)\/?$/i;

/** The name of the parameter that ends the path of one item. */
export function keyNameOf({ path }: Pick<Operation, 'path'>): string | undefined {
  return ITEM_END.exec(path)?.[1];
}

export function collectionOf(path: string): string {
  return path.replace(ITEM_END, '').replace(VERB_END, '');
}

/** `book` for `/api/books`, `/api/books/{id}` and `/api/books/create`. */
export function nounOf(path: string): string {
  return nameKey(
    collectionOf(path)
      .split(/[/=]/)
      .findLast((segment) => segment && !segment.includes('{')) ?? '',
  );
}

const homeOf = (path: string): string => routeKey({ method: 'GET', path: collectionOf(path) });

const byNoun = new WeakMap<Contract, Map<string, Operation[]>>();

function groupsOf(contract: Contract): Map<string, Operation[]> {
  const active = (): Operation[] => contract.operations.filter(({ isDeferred }) => !isDeferred);
  return remember(byNoun, contract, () => groupBy(active(), ({ path }) => nounOf(path)));
}

const operationsOn = (contract: Contract, noun: string): Operation[] => groupsOf(contract).get(noun) ?? [];

export function collectionNamed(contract: Contract, fits: (noun: string) => boolean): string | undefined {
  for (const [noun, [first]] of groupsOf(contract)) if (first && fits(noun)) return collectionOf(first.path);
  return undefined;
}

export function operationAt(contract: Contract, method: Method, path: string): Operation | undefined {
  return operationsOn(contract, nounOf(path)).find((each) => routeKey(each) === routeKey({ method, path }));
}

function collectionOperation(contract: Contract, method: Method, collection: string): Operation | undefined {
  const alike = operationsOn(contract, nounOf(collection)).filter(
    (each) => each.method === method && !keyNameOf(each),
  );
  return (
    operationAt(contract, method, collection) ??
    alike.toSorted((left, right) => left.path.length - right.path.length)[0]
  );
}

/** The operation that adds to a collection: at its own path, or at another that ends in the same noun. */
export const creatorOf = (contract: Contract, collection: string): Operation | undefined =>
  collectionOperation(contract, 'POST', collection);

export const listerOf = (contract: Contract, collection: string): Operation | undefined =>
  collectionOperation(contract, 'GET', collection);

const itemsByOperation = new WeakMap<Operation, Operation[]>();

/** The operations on one item of the collection that `operation` belongs to. */
export function itemOperations(contract: Contract, operation: Operation): Operation[] {
  return remember(itemsByOperation, operation, () => findItemOperations(contract, operation));
}

function findItemOperations(contract: Contract, operation: Operation): Operation[] {
  const alike = operationsOn(contract, nounOf(operation.path)).filter(keyNameOf);
  const isBeside = (each: Operation): boolean => homeOf(each.path) === homeOf(operation.path);
  // An item under another parent is another item, while one at a shorter path is the same.
  const depth = (path: string): number => collectionOf(path).split('{').length;
  return [...alike.filter(isBeside), ...alike.filter((each) => !isBeside(each) && depth(each.path) === 1)];
}

export function itemOperation(
  contract: Contract,
  operation: Operation,
  ...methods: Method[]
): Operation | undefined {
  return itemOperations(contract, operation).find(({ method }) => methods.includes(method));
}

/** The operation with this method on the same item: at the same path, or at one that differs by a verb. */
export function siblingOf(contract: Contract, { path }: Operation, method: Method): Operation | undefined {
  const isSameItem = (each: Operation): boolean =>
    each.method === method &&
    !!keyNameOf(each) &&
    !!keyNameOf({ path }) &&
    homeOf(each.path) === homeOf(path);
  return operationAt(contract, method, path) ?? operationsOn(contract, nounOf(path)).find(isSameItem);
}

/** Whether the path leads to what a creator makes. `/comments/{id}` may, and `/users/{id}/saved/posts/{id}` need not. */
export function leadsToCreated(contract: Contract, { path }: Operation): boolean {
  // Without a creator of its own, it was made inside another item.
  const made = homeOf(creatorOf(contract, collectionOf(path))?.path ?? path).split('/');
  return homeOf(path)
    .split('/')
    .every((segment) => made.includes(segment));
}

export function isCreator(contract: Contract, operation: Operation): boolean {
  const isListed =
    operation.body !== undefined &&
    /s\/?$/.test(operation.path) &&
    operationAt(contract, 'GET', operation.path);
  return (
    operation.method === 'POST' &&
    !keyNameOf(operation) &&
    (itemOperations(contract, operation).length > 0 || Boolean(isListed))
  );
}

export function isUpdate({ method }: Operation): boolean {
  return method === 'PUT' || method === 'PATCH';
}
