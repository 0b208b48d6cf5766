import { type Contract, type Method, type Operation, routeKey } from '../contract/contract.ts';
import { nameKey } from './words.ts';

// How operations belong together, going by the shapes of their paths.

const ITEM_END = /\/\{([^{}]*)\}\/?$/;
const CREATING_END = /\/(?:create|new|add|sign-?up|register)\/?$/i;

/** The name of the parameter that ends the path of one item. */
export function keyNameOf({ path }: Pick<Operation, 'path'>): string | undefined {
  return ITEM_END.exec(path)?.[1];
}

export function collectionOf(path: string): string {
  return path.replace(ITEM_END, '').replace(CREATING_END, '');
}

/** `book` for `/api/books`, `/api/books/{id}` and `/api/books/create`. */
export function nounOf(path: string): string {
  return nameKey(
    collectionOf(path)
      .split(/[/=]/)
      .findLast((segment) => segment && !segment.includes('{')) ?? '',
  );
}

export function operationAt({ operations }: Contract, method: Method, path: string): Operation | undefined {
  return operations.find((each) => !each.isDeferred && routeKey(each) === routeKey({ method, path }));
}

function collectionOperation(contract: Contract, method: Method, collection: string): Operation | undefined {
  const alike = contract.operations.filter(
    (each) =>
      each.method === method &&
      !each.isDeferred &&
      !keyNameOf(each) &&
      nounOf(each.path) === nounOf(collection),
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

/** The operations on one item of the collection that `operation` belongs to. */
export function itemOperations({ operations }: Contract, operation: Operation): Operation[] {
  const alike = operations.filter(
    (each) => !each.isDeferred && keyNameOf(each) && nounOf(each.path) === nounOf(operation.path),
  );
  const home = (path: string): string => routeKey({ method: 'GET', path: collectionOf(path) });
  const isBeside = (each: Operation): boolean => home(each.path) === home(operation.path);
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
