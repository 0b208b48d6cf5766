import type { SpecSettings } from '../config/spec-settings.ts';
import { digest } from '../core/digest.ts';
import type { Finding } from '../core/finding.ts';
import type { Format } from '../core/format.ts';
import type { Cache } from '../state/cache.ts';
import { runRules } from './findings.ts';

interface SilentRules {
  input: string;
  ids: string[];
}

/**
 * Runs a format's rules, skipping each steady rule that found nothing in the same text before.
 * A rule that did find something runs again, since its line may have moved. `name` must cover the spec and the config.
 */
export function runRulesSparingly<Model>(
  { rules, steady }: Format<Model>,
  model: Model,
  settings: SpecSettings,
  cache: Cache,
  name: string,
): Finding[] {
  if (!steady) return runRules(rules, model, settings);
  const input = digest(steady.textOf(model));
  const known = [...cache.values<SilentRules>(name)].find((entry) => entry.input === input);
  const findings = runRules(
    rules.filter(({ id }) => !known?.ids.includes(id)),
    model,
    settings,
  );
  if (!known) {
    const ids = steady.rules.map(({ id }) => id).filter((id) => !findings.some(({ rule }) => rule === id));
    cache.add(name, { input, ids });
  }
  return findings;
}
