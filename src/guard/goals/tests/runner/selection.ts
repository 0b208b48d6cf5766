import { nameOf } from '../../../../core/paths.ts';
import type { TextFile } from '../../../../core/text-file.ts';
import { enclosing } from '../code/shapes.ts';
import type { Code, Span } from '../code/tree.ts';
import { keyOf } from '../code/tree.ts';
import { readSettings, SCRIPTS, withoutComments } from './settings.ts';

/** A pattern by which a runner's config takes tests in, or leaves them out. */
export interface Selector extends Span {
  pattern: string;
  effect: 'include' | 'exclude';
  syntax: 'glob' | 'regex' | 'class';
  /** The files that the runner is for. */
  files: RegExp;
  /** Set where it holds for only one of the config's `projects`: which, and of how many. */
  project?: { index: number; count: number };
}

type Meaning = Pick<Selector, 'effect' | 'syntax'>;

const EXCLUDE: Meaning = { effect: 'exclude', syntax: 'glob' };
const INCLUDE: Meaning = { effect: 'include', syntax: 'glob' };

/** Keys of a JavaScript or JSON config, each with the keys above it. `coverage.exclude` leaves out no test. */
const KEYS: [RegExp, Meaning][] = [
  [/(?:^|\.)(?:test|module)PathIgnorePatterns$/, { effect: 'exclude', syntax: 'regex' }],
  [/(?:^|\.)(?:test\.exclude|testIgnore|excludeSpecPattern)$|^mocha\.(?:ignore|exclude)$/, EXCLUDE],
  [/(?:^|\.)(?:test\.include|testMatch|specPattern)$|^mocha\.spec$/, INCLUDE],
];

const BRACKETED = '\\[[^\\]]*\\]';
const INDENTED = '.*(?:\\n[ \\t]+.*)*';
const setting = (name: string): RegExp =>
  new RegExp(`^(?:${name}) *\\+?= *(${BRACKETED}|${INDENTED})`, 'dgm');
const flag = (name: string): RegExp =>
  new RegExp(`--(?:${name})(?:[= ]|", *")\\\\?["']?([^\\s"'\\\\]+)`, 'dg');

/** Settings that are found in the text: the config's name, the setting, the files that it is about, and its meaning. */
const SETTINGS: [RegExp, RegExp, RegExp, Meaning][] = [
  [/\.(?:ini|toml|cfg)$/, flag('ignore|ignore-glob|deselect'), /\.py$/, EXCLUDE],
  [/\.(?:ini|toml|cfg)$/, setting('norecursedirs'), /\.py$/, EXCLUDE],
  [/\.(?:ini|toml|cfg)$/, setting('testpaths'), /\.py$/, INCLUDE],
  [/^conftest\.py$/, setting('collect_ignore(?:_glob)?'), /\.py$/, EXCLUDE],
  [/^\.rspec$/, flag('exclude-pattern'), /\.rb$/, EXCLUDE],
  [/^\.mocharc\.ya?ml$/, /^(?:ignore|exclude):(.*(?:\n[ -].*)*)/dgm, SCRIPTS, EXCLUDE],
  [
    /^pom\.xml$/,
    /(?<=surefire(?:(?!<\/plugin>)[\s\S]){0,2000})<exclude>(.*?)</dg,
    /\.(?:java|kt)$/,
    { ...EXCLUDE, syntax: 'class' },
  ],
  [
    /^build\.gradle/,
    /\bexclude(?:TestsMatching)?[ (]+["']([^"']*(?:Test|IT|\*\*)[^"']*)/dg,
    /\.(?:java|kt)$/,
    { ...EXCLUDE, syntax: 'class' },
  ],
  [/\.csproj$/, /<Compile Remove="([^"]*)"/dg, /\.cs$/, EXCLUDE],
  [/^Cargo\.toml$/, /^(autotests) *= *false/dgm, /(?:^|\/)tests\/[^/]*\.rs$/, EXCLUDE],
];
const TEST_SCRIPT = /^\s*"test": *".*/m;
const SCRIPT_FLAGS: [RegExp, Meaning][] = [
  [flag('testPathIgnorePatterns'), { effect: 'exclude', syntax: 'regex' }],
  [flag('exclude|ignore'), EXCLUDE],
];

export async function readSelectors(file: TextFile): Promise<Selector[]> {
  const name = nameOf(file.path);
  const text = withoutComments(file);
  const written = SETTINGS.filter(([config]) => config.test(name)).flatMap(([, pattern, files, meaning]) =>
    valuesOf(pattern, text).map((value) => ({ ...value, ...meaning, files })),
  );
  const script = name === 'package.json' ? TEST_SCRIPT.exec(text) : null;
  const flagged = SCRIPT_FLAGS.flatMap(([pattern, meaning]) =>
    valuesOf(pattern, script?.[0] ?? '', script?.index).map((value) => ({
      ...value,
      ...meaning,
      files: SCRIPTS,
    })),
  );
  const isCode =
    SCRIPTS.test(name) ||
    (name.endsWith('.json') && (name !== 'package.json' || /"(?:jest|mocha)": *\{/.test(text)));
  return [...written, ...flagged, ...(isCode ? await readKeys(file) : [])];
}

function valuesOf(pattern: RegExp, text: string, offset = 0): (Span & { pattern: string })[] {
  return [...text.matchAll(pattern)].flatMap((match) =>
    [...(match[1] ?? '').matchAll(/(?:[^\s"',;[\]{]|\{[^}]*\})+/g)]
      .filter(([word]) => word !== '-')
      .map((word) => {
        const start = offset + (match.indices?.[1]?.[0] ?? 0) + word.index;
        return { pattern: word[0] === 'autotests' ? 'tests' : word[0], start, end: start + word[0].length };
      }),
  );
}

async function readKeys(file: TextFile): Promise<Selector[]> {
  return (await readSettings(file)).flatMap(({ keys, code, value: pattern }) => {
    const meaning = KEYS.find(([known]) => known.test(keys))?.[1];
    if (!meaning) return [];
    const isRegex = code.type === 'regex';
    const isNegated = pattern.startsWith('!');
    const effect = isNegated ? 'exclude' : meaning.effect;
    return {
      effect,
      syntax: isRegex ? 'regex' : meaning.syntax,
      pattern: pattern.slice(Number(isNegated)),
      start: code.start,
      end: code.end,
      files: SCRIPTS,
      project: projectOf(code),
    };
  });
}

function projectOf(code: Code): Selector['project'] {
  const item = enclosing(code, undefined).find(({ parent }) => {
    const pair = parent?.type === 'array' ? parent.parent : undefined;
    return pair?.type === 'pair' && keyOf(pair.children[0]) === 'projects';
  });
  const all = item?.parent?.children;
  return item && all && { index: all.indexOf(item), count: all.length };
}
