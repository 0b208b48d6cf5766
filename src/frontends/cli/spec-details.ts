import type { Report, Verdict } from '../../core/finding.ts';
import type { Checker, LoadedSpec } from '../../engine/checker.ts';
import { LOCATORS } from '../../formats/registry.ts';
import type { RuleNote } from '../../report/identity.ts';

/** Undefined for a verdict that has no model, such as the guard's on the config. */
export async function loadVerdict(
  { format, path }: Verdict,
  checker: Checker,
): Promise<LoadedSpec | undefined> {
  const locator = LOCATORS.find(({ id }) => id === format);
  return locator && checker.load({ locator, path });
}

export async function ruleNotes(report: Report): Promise<Map<string, RuleNote>> {
  const used = LOCATORS.filter(({ id }) =>
    report.specs.some((spec) => spec.format === id && spec.findings.length > 0),
  );
  const formats = await Promise.all(used.map((locator) => locator.open()));
  const { GUARD_RULES } = await import('../../guard/judge/rules.ts');
  const { PROOF_RULES } = await import('../../guard/judge/proof-rules.ts');
  return new Map(
    [...formats.flatMap((format) => format.rules), ...GUARD_RULES, ...PROOF_RULES].map((rule) => [
      rule.id,
      rule,
    ]),
  );
}
