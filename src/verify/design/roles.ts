import { ROLE_COLUMN } from '../callers/seeded.ts';
import type { SeedTable } from './api.ts';
import type { Line } from './lines.ts';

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
  return seeds.map((table) => {
    let guess: string | undefined;
    const rows = table.rows.map((row) => {
      const [column, code = ''] = Object.entries(row).find(([name]) => ROLE_COLUMN.test(name)) ?? [];
      const written = Object.values(row).join(' ').toLowerCase();
      const likely = roles.find((role) => role[0] === code && written.includes(role.toLowerCase()));
      const stated = names.get(code.replace(/ ?\(.*/, ''));
      if (likely && !stated)
        guess = `The design does not explain the role code ${code}. It is taken for ${likely}.`;
      return column ? { ...row, [column]: stated ?? likely ?? code } : row;
    });
    return { ...table, rows, guess };
  });
}
