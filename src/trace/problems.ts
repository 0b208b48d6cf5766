import { groupBy } from '../core/collections.ts';
import { CONFIG_FILE } from '../core/config.ts';
import { quote } from '../core/words.ts';
import type { Resolution } from './resolve/resolver.ts';

/** Why a citation does not count. */
export type Miss = Exclude<Resolution, { kind: 'found' }> | { kind: 'outdated' | 'skipped' | 'no-test' };

export interface MissedCitation {
  miss: Miss;
  /** The id as the test has it. */
  written: string;
  line: number;
}

export interface TraceProblem {
  kind: Exclude<Miss['kind'], 'unread'> | 'unreadable';
  /** An `info` is nothing to mend, and never fails `--strict`. */
  severity: 'warning' | 'info';
  file: string;
  line: number;
  message: string;
}

function someOf(values: readonly string[]): string {
  const all = [...new Set(values)];
  return all.slice(0, 3).join(', ') + (all.length > 3 ? ` and ${all.length - 3} more` : '');
}

/** What one edit would mend is one problem. */
function causeOf({ miss, written, line }: MissedCitation): string {
  if (miss.kind === 'unknown-spec') return `${miss.kind} ${miss.name}`;
  if (miss.kind === 'orphaned') return `${miss.kind} ${written}`;
  return miss.kind === 'skipped' || miss.kind === 'outdated' ? `${miss.kind} ${line}` : miss.kind;
}

/** The id that shows the doubt best is the one that most specs have. */
function rivalsIn(group: readonly MissedCitation[]): string {
  const [{ written = '', files = [] } = {}] = group
    .map(({ miss, written }) => ({
      written,
      files: 'specs' in miss ? miss.specs.map(({ file }) => file) : [],
    }))
    .sort((left, right) => right.files.length - left.files.length);
  const doubt = files.length === 1 ? ', but the tests also cite ids or specs that do not fit it' : '';
  return `${quote(written)} is in ${someOf(files)}${doubt}`;
}

function messageOf({ miss, written }: MissedCitation, group: readonly MissedCitation[]): string {
  const ids = someOf(group.map((each) => quote(each.written)));
  const specs = 'specs' in miss ? miss.specs : [];
  const files = someOf(specs.map(({ file }) => file));
  switch (miss.kind) {
    case 'orphaned':
      return `${ids} is no requirement${files && ` of ${files}`}. Cite one that exists, or remove the id.`;
    case 'unmatched':
      return `The design of ${files} has no ${ids} with this title. Cite the criteria, or give the design's number.`;
    case 'ambiguous':
      return `Cannot tell which spec is meant by ${ids}; ${rivalsIn(group)}. Name the spec in a comment such as "Feature: NAME", or under "trace.tests" in ${CONFIG_FILE}.`;
    case 'unknown-spec':
      return `${miss.namedBy} names the spec ${quote(miss.name)}, which was not found, so nothing is covered by ${ids}. Write the name of the spec's folder.`;
    case 'broad':
      return `A whole requirement is cited in passing: ${ids}. Cite its criteria, or claim them all with "Validates: ${written}" above a test.`;
    case 'outdated':
      return `The wording of ${ids} has changed since this test was generated. Run: specgate verify`;
    case 'skipped':
      return `The test that cites ${ids} is skipped.`;
    case 'no-test':
      return `Found no test in this file, which cites ${ids}.`;
    default:
      return `The spec of ${ids} is archived: ${files}.`;
  }
}

/** The problems of one test file. A citation of a spec that was left out on purpose is none. */
export function problemsOf(file: string, missed: readonly MissedCitation[]): TraceProblem[] {
  return [...groupBy(missed, causeOf).values()].flatMap((group) => {
    const [first] = group;
    if (!first || first.miss.kind === 'unread') return [];
    const { kind } = first.miss;
    const severity = ['archived', 'broad', 'no-test', 'unmatched'].includes(kind) ? 'info' : 'warning';
    return [{ kind, severity, file, line: first.line, message: messageOf(first, group) }];
  });
}
