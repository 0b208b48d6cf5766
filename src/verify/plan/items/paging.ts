import type { Node, Operation, Parameter } from '../../contract/contract.ts';
import { flatten } from '../../contract/schemas.ts';
import type { Context } from '../context.ts';
import { nameKey } from '../words.ts';

const PAGE_SIZE = /^(?:limit|size|take|top|(?:item|result)?perpage|page(?:size|limit)|maxresult)$/;
const PAGE_START = /^(?:page(?:number|num|no|index)?|offset|skip)$/;
const LARGEST_PAGE = 100;

export interface Paging {
  size?: Parameter & { usual?: number; largest: number; takesTwo: boolean };
  start?: Parameter & {
    /** It counts pages, not items. */
    isPage: boolean;
    first: number;
    /** The contract does not say whether the first page is 0 or 1. */
    isAssumed: boolean;
  };
}

/** The parameters that choose a list's page, going by their names. */
export function pagingOf({ contract, validator }: Context, { parameters }: Operation): Paging {
  const query = parameters.filter(({ place }) => place === 'query');
  const schemaOf = ({ schema }: Parameter): Node => flatten(contract.document, schema);
  // A "size" that is text is rather a shirt's.
  const takesTwo = ({ name, schema }: Parameter): boolean =>
    validator.accepts(schema, 2) || (name !== 'size' && validator.accepts(schema, '2'));
  const start = query.find(({ name }) => PAGE_START.test(nameKey(name)));
  // Whatever its name, the number that a page requires besides its start is its size.
  const size =
    query.find(
      (each) =>
        PAGE_SIZE.test(nameKey(each.name)) && (takesTwo(each) || /integer|number/.test(schemaOf(each).type)),
    ) ??
    query.find((each) => start && each !== start && each.isRequired && validator.accepts(each.schema, 2));
  const isPage = /^page/i.test(start?.name ?? '');
  const stated = start && (schemaOf(start).default ?? (schemaOf(start).minimum || undefined));
  return {
    size: size && {
      ...size,
      usual: Number(schemaOf(size).default) || undefined,
      largest: Number(
        schemaOf(size).enum?.at(-1) ?? Math.min(schemaOf(size).maximum ?? Infinity, LARGEST_PAGE),
      ),
      takesTwo: takesTwo(size),
    },
    start: start && {
      ...start,
      isPage,
      first: isPage ? Number(stated ?? 1) : 0,
      isAssumed: isPage && stated === undefined,
    },
  };
}

export const TOTAL = /^total(?!.*page)/i;
