import type { Place } from '../../../../core/text-file.ts';
import type { Unit } from '../read/units.ts';
import { not, type Truth } from './expression.ts';
import { byRustPath } from './filters.ts';
import type { Option, Runner } from './runners.ts';

/** Something that lets only some of a file's tests run. */
export interface Filter {
  /** As a message shows it. */
  text: string;
  /** A test needs to pass only one of the filters of a group, and the command line replaces a config's group. */
  group: unknown;
  keeps(test: Unit): Truth;
  /** Where it stands, if in a config. */
  place?: Place;
}

export interface Arguments {
  filters: Filter[];
  /** The words that name tests. */
  targets: string[];
  /** Words that follow an option, and are targets only if they name tests. */
  possibleTargets: string[];
  /** Paths and patterns of test files that are left out. */
  excluded: string[];
}

const EXCLUDES = /^--(?:ignore(?:-glob)?|deselect|exclude(?:-pattern)?|testPathIgnorePatterns)$/;
const NAMES_TARGET = /^--(?:testPathPatterns?|spec)$/;
/** Options whose value may be a path with tests, and still chooses none. */
const TAKES_PATH = /cov(?!erage$)|root|dir|config|require|import|load|setup|project|path$|^-[crI]$/i;

export function filterOf(option: Option, name: string, value: string, isInverted = false): Filter {
  const leavesOut = isInverted || option.leavesOut;
  return {
    text: `${name} ${value}`,
    group: leavesOut || value.startsWith('~') ? `${option.names[0]} ${value}` : option,
    keeps(test) {
      const truth = /\$[\w({]/.test(value) ? undefined : option.chooses(value, test);
      return leavesOut ? not(truth) : truth;
    },
  };
}

export function readArguments(words: readonly string[], runner: Runner): Arguments {
  const read: Arguments = { filters: [], targets: [], possibleTargets: [], excluded: [] };
  const isInverted = runner.name === 'mocha' && words.some((word) => /^(?:-i|--invert)$/.test(word));
  const rest = words.filter((word) => !/^(?:--|\$[@*]|\$\{@\})$/.test(word));
  for (let word = rest.shift(); word !== undefined; word = rest.shift()) {
    const [, name, attached] = /^(-[^=]+)(?:=(.*))?$/s.exec(word) ?? [];
    const value = (): string => attached ?? rest.shift() ?? '';
    const option = runner.options.find(({ names }) => name && names.includes(name));
    if (!name) read.targets.push(word);
    else if (option) read.filters.push(filterOf(option, name, value(), isInverted));
    else if (EXCLUDES.test(name)) read.excluded.push(value());
    else if (NAMES_TARGET.test(name)) read.targets.push(value());
    else if (attached === undefined && rest[0] && !rest[0].startsWith('-')) {
      const next = value();
      if (!TAKES_PATH.test(name) || name === '--runTestsByPath') read.possibleTargets.push(next);
    }
  }
  if (runner.targets === 'name') {
    const option = { names: [], chooses: byRustPath };
    read.filters.push(...read.targets.map((name) => filterOf(option, `${runner.name} test`, name)));
  }
  return runner.targets && runner.targets !== 'name' ? read : { ...read, targets: [], possibleTargets: [] };
}

/** The filter that keeps a test from running, if one surely does. */
export function filterAgainst(filters: readonly Filter[], test: Unit): Filter | undefined {
  const passed = new Set(filters.filter(({ keeps }) => keeps(test) !== false).map(({ group }) => group));
  return filters.find(({ group }) => !passed.has(group));
}
