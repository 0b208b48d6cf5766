import { LIMITS } from '../../core/limits.ts';
import type { ExampleFiles, Rule } from '../../core/rule.ts';
import { allRules, LOCATORS } from '../../formats/registry.ts';
import { PROOF_RULES } from '../../guard/judge/proof-rules.ts';
import { GUARD_RULES } from '../../guard/judge/rules.ts';

/** A rule as `explain` and the rule reference show it. */
export interface RuleEntry {
  id: string;
  /** Such as "error", or "error (strict), warning (kiro)". */
  level: string;
  /** False where the config cannot change the level. */
  isConfigurable: boolean;
  summary: string;
  reason: string;
  examples: { label: 'Before' | 'Bad' | 'Good'; path: string; text: string }[];
}

type Described = Pick<Rule<unknown>, 'id' | 'level' | 'summary' | 'reason'> & {
  examples: Rule<unknown>['examples'] & { before?: ExampleFiles };
};

/** Every rule that a finding can name, format by format, and then the guard's. */
export async function ruleCatalogue(): Promise<RuleEntry[]> {
  const rules = await allRules();
  return [
    ...LOCATORS.flatMap(({ id }) => [
      ...rules.filter((rule) => rule.id.startsWith(`${id}/`)).map((rule) => toEntry(rule, true)),
      unreadable(id),
    ]),
    ...[...GUARD_RULES, ...PROOF_RULES].map((rule) => toEntry(rule, false)),
  ];
}

function toEntry({ id, level, summary, reason, examples }: Described, isConfigurable: boolean): RuleEntry {
  const { before = {}, bad, good } = examples;
  // The first file, and any other that tells the bad example from the good one.
  const shown = (label: RuleEntry['examples'][number]['label'], files: ExampleFiles): RuleEntry['examples'] =>
    Object.entries(files)
      .filter(([path], index) => index === 0 || bad[path] !== good[path])
      .map(([path, text]) => ({ label, path, text }));
  const byProfile = (): string[] => Object.entries(level).map(([profile, own]) => `${own} (${profile})`);
  return {
    id,
    level: typeof level === 'string' ? level : byProfile().join(', '),
    isConfigurable,
    summary,
    reason,
    examples: [...shown('Before', before), ...shown('Bad', bad), ...shown('Good', good)],
  };
}

function unreadable(format: string): RuleEntry {
  const size = `${LIMITS.fileBytes / 2 ** 20} MB (Markdown: ${LIMITS.markdownCharacters} characters, ${LIMITS.markdownLines} lines, ${LIMITS.markdownBlockLines} lines in one block)`;
  return {
    id: `${format}/unreadable`,
    level: 'error',
    isConfigurable: false,
    summary: `Each file of a spec can be read, lies in the repository, and is within ${size} and ${LIMITS.nesting} levels of nesting.`,
    reason: 'A file that is refused cannot be judged, and what was not judged never counts as passed.',
    examples: [
      { label: 'Bad', path: 'a link', text: 'to ../../elsewhere, outside the repository' },
      { label: 'Good', path: 'a regular file', text: 'or a link to one in the repository' },
    ],
  };
}
