import type { TextFile } from '../../../../core/text-file.ts';
import type { GoalEdit } from '../../goal-edit.ts';
import type { TestChange } from '../change.ts';
import { statementsIn, unwrapped } from '../code/shapes.ts';
import { placeOf, shown } from '../code/splices.ts';
import { type Code, fieldOf, findAll, keyOf } from '../code/tree.ts';
import type { Language } from '../languages/language.ts';
import { languageOf } from '../languages/table.ts';
import type { Claim } from '../read/claim.ts';
import { readCondition } from '../read/conditions.ts';
import { tagsOf, titlesOf } from '../read/tags.ts';
import { parseCode } from '../read/test-file.ts';
import { pathOf, type Unit } from '../read/units.ts';
import type { Filter } from './arguments.ts';
import { not, type Truth } from './expression.ts';

const HOOK = /pytest_(?:collection_modifyitems|ignore_collect)/;
/** These match the tokens of a statement. */
const DROPS = /^(?:items \[ : \] = (?!sorted|reversed)|items \. (?:remove|pop|clear)|del items|return True)/;
const DROPS_ALL = /^(?:items \[ : \] = \[ \]|items \. clear|del items \[ : \])$/;
const SKIPS = /^\w+ \. add_marker .*(?:skip|xfail)/;

/** A statement of a conftest.py that may drop or skip tests, with the filter that it is, if that can be read. */
export interface Drop {
  code: Code;
  filter?: Filter;
}

export async function readHooks(file: TextFile): Promise<Drop[]> {
  if (!HOOK.test(file.text)) return [];
  const root = await parseCode(file, languageOf(file.path) as Language);
  const hooks = findAll(
    root,
    (code) => code.type === 'function_definition' && HOOK.test(keyOf(fieldOf(code, 'name'))),
  );
  return hooks.flatMap((hook) => {
    const statements = statementsIn(fieldOf(hook, 'body'));
    const isDrop = (code: Code): boolean =>
      code.type.endsWith('_statement') && (DROPS.test(keyOf(code)) || SKIPS.test(keyOf(code)));
    return findAll(hook, isDrop).map((code) => {
      const mayReturnFirst =
        findAll(hook, ({ type, end }) => type === 'return_statement' && end <= code.start).length > 0;
      const keeps = statements.includes(code) && !mayReturnFirst ? keptBy(code) : undefined;
      return {
        code,
        filter: keeps && { text: shown(code).slice(1, -1), group: code, keeps, place: placeOf(code) },
      };
    });
  });
}

/** Reads `items[:] = [item for item in items if "big" not in item.name]`. */
function keptBy(statement: Code): Filter['keeps'] | undefined {
  if (DROPS_ALL.test(keyOf(statement))) return () => false;
  const list = fieldOf(unwrapped(statement), 'right');
  const condition = list?.children.find(({ type }) => type === 'if_clause')?.children[0];
  if (!condition || !/^\[ (\w+) for \1 in items if /.test(keyOf(list))) return undefined;
  const choices = readCondition(condition);
  return (test) =>
    choices.every((choice) =>
      choice.some((claim) => (claim.isNegated ? not(holds(claim, test)) : holds(claim, test)) !== false),
    );
}

function holds({ subject, relation, expected }: Claim, test: Unit): Truth {
  const [field, word] = [subject.replace(/^\w+ \. /, ''), expected.slice(1)];
  if (!expected.startsWith('"')) return undefined;
  if (field === 'keywords' && relation === 'contains')
    return [...titlesOf(test), ...tagsOf(test)].includes(word);
  const text = { name: test.name, nodeid: [pathOf(test), ...titlesOf(test)].join('::') }[field];
  return relation === 'contains'
    ? text?.includes(word)
    : relation === 'equal' && field === 'name'
      ? text === word
      : undefined;
}

/** Warns of each new statement by which a conftest.py may drop tests. */
export async function judgeHooks(path: string, { before, after }: TestChange): Promise<GoalEdit[]> {
  const [old, now] = [await before.read(path), await after.read(path)];
  if (!now) return [];
  const known = new Set((old ? await readHooks(old) : []).map(({ code }) => keyOf(code)));
  return (await readHooks(now))
    .filter(({ code }) => !known.has(keyOf(code)))
    .map(({ code }) => ({
      rule: 'guard/changed-test',
      message: `${shown(code)} may now leave tests out of the run`,
      place: placeOf(code),
      was: { file: old ?? now, start: 0 },
      subject: `${path}\n${keyOf(code)}`,
    }));
}
