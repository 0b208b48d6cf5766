import type { SeedTable } from './api.ts';
import type { Line } from './lines.ts';

export const ROLE_COLUMN = /^(?:(?:\w*(?:user|usr|account|operator|member)_?)?(?:role|type)s?|scopes?)$/i;

/** A value such as `A` or `2`, which says nothing until the design explains it. */
export function isRoleCode(role: string): boolean {
  return /^(?:[A-Z]{1,2}|\d+)$/.test(role);
}

/** Spells out each role code that the design explains as one of `roles`: "`A` maps to ADMIN", "A = Admin". */
export function withRoleNames(
  seeds: SeedTable[],
  lines: readonly Line[],
  roles: readonly string[],
): SeedTable[] {
  const known = new Set(roles.map((role) => role.toLowerCase()));
  const explanation =
    /\b([A-Z]{1,2}|\d)["']? ?(?:[=:(→]|->|(?:maps )?to |means |is |for ) ?(?:ROLE_)?([A-Za-z]+)/g;
  const names = new Map(
    lines
      .flatMap(({ text }) => [...text.matchAll(explanation)])
      .filter(([, , name = '']) => known.has(name.toLowerCase()))
      .map(([, code, name]) => [code, name]),
  );
  const spelledOut = ([column, value]: [string, string]): [string, string] => [
    column,
    (ROLE_COLUMN.test(column) && names.get(value.replace(/ ?\(.*/, ''))) || value,
  ];
  return seeds.map(({ name, rows }) => ({
    name,
    rows: rows.map((row) => Object.fromEntries(Object.entries(row).map(spelledOut))),
  }));
}
