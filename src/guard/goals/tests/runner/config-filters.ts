import { nameOf } from '../../../../core/paths.ts';
import type { TextFile } from '../../../../core/text-file.ts';
import { readShell } from '../../../../syntax/shell/commands.ts';
import { placeOf } from '../code/splices.ts';
import { type Filter, filterOf, readArguments } from './arguments.ts';
import { readHooks } from './collection-hooks.ts';
import type { Runner } from './runners.ts';
import { readSettings, SCRIPTS, withoutComments } from './settings.ts';

const STRING = /"(?:[^"\\\n]|\\.)*"|'[^'\n]*'/g;
const TOML_VALUE = `"{3}[^]*?"{3}|'{3}[^]*?'{3}|\\[(?:${STRING.source}|[\\s,])*\\]|${STRING.source}`;
const TOML_ADDOPTS = new RegExp(`^[ \\t]*addopts *= *(${TOML_VALUE})`, 'm');
const INI_ADDOPTS = /^addopts *[=:](.*(?:\n[ \t]+.*)*)/m;
/** `grep: slow`, `<excludedGroups>slow<` and `excludeTags("slow", "db")`. */
const PLAIN_SETTING = /(?:^(f?grep):|<(excludedGroups)>|\b(excludeTags)\b\(?) *([^<)}\n]*)/gm;
/** The keys above a setting that holds for the whole run, unlike that of one of several projects. */
const HOLDERS: Record<string, string> = { vitest: 'test.', mocha: 'mocha.' };

/** The filters that a runner takes from one of its configs. */
export async function readConfigFilters(file: TextFile, runner: Runner): Promise<Filter[]> {
  const [name, text] = [nameOf(file.path), withoutComments(file)];
  const placed = (filters: Filter[], start: number, { length }: string): Filter[] =>
    filters.map((filter) => ({ ...filter, place: { file, start, end: start + length } }));
  if (name === 'conftest.py') return (await readHooks(file)).flatMap(({ filter }) => filter ?? []);
  if (name === '.rspec') return placed(readArguments(wordsOf(text), runner).filters, 0, text.trimEnd());
  if (runner.name === 'pytest') {
    const isToml = name.endsWith('.toml');
    const found = (isToml ? TOML_ADDOPTS : INI_ADDOPTS).exec(text);
    const words = (isToml ? wordsOfToml : wordsOf)(found?.[1] ?? '');
    return found ? placed(readArguments(words, runner).filters, found.index, found[0]) : [];
  }

  const isInverted = runner.name === 'mocha' && /\binvert["']?: *true/.test(text);
  const filtersOf = (key: string, value: string): Filter[] =>
    runner.options
      .filter(({ names }) => names.includes(key))
      .map((option) => filterOf(option, key, value, isInverted));
  if (!SCRIPTS.test(name) && !name.endsWith('.json')) {
    // A Maven profile is off unless something turns it on.
    const always = text.replace(/<profiles>[\s\S]*<\/profiles>/, (profiles) => ' '.repeat(profiles.length));
    return [...always.matchAll(PLAIN_SETTING)].flatMap(
      ({ 0: whole, 1: grep, 2: groups, 3: tags, 4: value = '', index }) =>
        placed(filtersOf(grep ?? groups ?? tags ?? '', value.replace(/["']/g, '').trim()), index, whole),
    );
  }
  if (!/testNamePattern|grep/.test(text)) return [];
  const holder = name === 'package.json' ? `${runner.name}.` : (HOLDERS[runner.name] ?? '');
  return (await readSettings(file))
    .filter(({ keys, code }) => keys.startsWith(holder) && /^(?:pair|array)$/.test(code.parent?.type ?? ''))
    .flatMap(({ keys, value, code }) =>
      filtersOf(keys.slice(holder.length), value).map((filter) => ({ ...filter, place: placeOf(code) })),
    );
}

function wordsOf(line: string): string[] {
  return readShell(line.replaceAll('\n', ' ')).commands.flatMap(({ words }) => words);
}

function wordsOfToml(value: string): string[] {
  const contentOf = (string: string): string =>
    string.replace(/^("{3}|'{3}|["'])([\s\S]*)\1$/, '$2').replace(/\\(["\n])/g, '$1');
  if (!value.startsWith('[')) return wordsOf(contentOf(value));
  // An item such as "-m not slow" is one option with its value.
  return (value.match(STRING) ?? []).flatMap((item) => contentOf(item).split(/(?<=^-[km]) /));
}
