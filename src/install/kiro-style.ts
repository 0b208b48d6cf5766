import { settingsFor } from '../config/spec-settings.ts';
import type { Checker, Outcome } from '../engine/checker.ts';

const USER_STORY = /\*\*User Story:?\*\*/;
/** "1. WHEN a timer ends THEN …" or "1. When a timer ends, the oven shall …". */
const CRITERION = /^[ \t]*\d+\. +(?:WHEN .{1,300}? THEN |(?:When|If|While) .{1,300}?, .{1,100}? shall )/;
/** What Kiro and cc-sdd write, and the strict profile never accepts. */
const KIRO_MARK = new RegExp(`${USER_STORY.source}|${CRITERION.source}`, 'gm');
const ENOUGH_MARKS = 2;

export interface KiroStyle {
  /** The specs that fail the strict profile and are plainly Kiro's. */
  paths: string[];
  /** Whether they are most of the specs under that profile, so that the next one will be like them. */
  isTheRule: boolean;
}

export async function findKiroStyle(checker: Checker, outcomes: readonly Outcome[]): Promise<KiroStyle> {
  const { config, files } = checker;
  // A profile that the config names was chosen on purpose.
  const isChosen = [config, ...config.overrides].some((layer) => layer.profiles.ears);
  const strict = outcomes.filter(
    ({ spec }) => !isChosen && spec.locator.id === 'ears' && settingsFor(spec, config).profile === 'strict',
  );
  const found = await Promise.all(
    strict.map(async ({ spec, verdict }) => {
      const file = await files.read(`${spec.path}/requirements.md`).catch(() => undefined);
      return !verdict?.ok && (file?.text.match(KIRO_MARK)?.length ?? 0) >= ENOUGH_MARKS ? [spec.path] : [];
    }),
  );
  const paths = found.flat();
  return { paths, isTheRule: paths.length * 2 > strict.length };
}
