import { getNodeValue } from 'jsonc-parser';
import { BASELINE_FILE } from '../../core/config.ts';
import { unlessRefused } from '../../core/errors.ts';
import { TextFile } from '../../core/text-file.ts';
import { locate } from '../../engine/findings.ts';
import { type JsonNode, nearestPlace, parseJson } from '../../syntax/json.ts';
import type { GuardedChange, GuardedEdit } from './change.ts';
import { dataEdits } from './data-edits.ts';
import { canonical, fingerprint } from './fingerprint.ts';
import { hookLineLoss } from './hook-loss.ts';
import type { Version } from './side.ts';

const BASELINE_EDITS_SHOWN = 10;

/** The config or the baseline, compared as data where it is sound JSON and else as text. */
export function compareSettings(path: string, before?: Version, after?: Version): GuardedChange | undefined {
  const [old, now] = [readSettings(before), readSettings(after)];
  if (canonical(old.identity) === canonical(now.identity)) return undefined;
  const file = after?.file ?? new TextFile(path, '');
  const whole = fingerprint([path], old.identity, now.identity);
  const name = path === BASELINE_FILE ? 'the baseline' : 'the config';
  const ofFile = (event: string): GuardedEdit => ({
    message: `${name} ${event}`,
    place: locate({ file, start: 0 }),
    fingerprints: [whole],
  });
  const change = { path, kind: 'settings', fingerprint: whole } as const;
  if (!after) return { ...change, edits: [ofFile('was deleted')] };
  if (!now.root) {
    const edit = ofFile(`is now ${after.oddity ?? 'text that is not a valid JSON object'}`);
    return { ...change, edits: [{ ...edit, details: file.text.trimEnd().split('\n') }] };
  }

  const edits = dataEdits([path], old.root ? old.identity : {}, now.identity).map(
    ({ text, at, fingerprint, ...rest }) => ({
      ...rest,
      message: `${name}${before ? '' : ' is new'}: ${text}`,
      place: locate(nearestPlace(file, now.root, at)),
      fingerprints: [fingerprint],
    }),
  );
  if (edits.length === 0) return { ...change, edits: [ofFile(before ? 'was rewritten' : 'was added')] };
  const isLong = path === BASELINE_FILE && (!old.root || edits.length > BASELINE_EDITS_SHOWN);
  return { ...change, edits, summary: isLong ? baselineSummary(old.identity, now.identity) : undefined };
}

function baselineSummary(before: unknown, after: unknown): string {
  const entriesOf = (baseline: unknown): string[] =>
    [(baseline as { entries?: unknown } | undefined)?.entries ?? []].flat().map(canonical);
  const [old, now] = [new Set(entriesOf(before)), entriesOf(after)];
  const added = now.filter((entry) => !old.has(entry)).length;
  return `the baseline changed: errors that it excuses go from ${old.size} to ${now.length}, ${added} of them new`;
}

function readSettings(version: Version | undefined): { identity: unknown; root?: JsonNode } {
  if (!version) return { identity: undefined };
  const { root, faults = [], duplicateKeys = [] } = unlessRefused(() => parseJson(version.file)) ?? {};
  const isSound = !version.oddity && root?.type === 'object' && faults.length + duplicateKeys.length === 0;
  return isSound ? { identity: getNodeValue(root), root } : { identity: [version.oddity, version.file.text] };
}

export function compareHook(path: string, before?: Version, after?: Version): GuardedChange | undefined {
  const [old, now] = [before, after].map((version) => (version?.oddity ? undefined : version?.file.text));
  const message = hookLineLoss(path, old, now);
  if (message === undefined) return undefined;
  const place = locate({ file: after?.file ?? new TextFile(path, ''), start: 0 });
  return {
    path,
    kind: 'hook',
    fingerprint: fingerprint([path], old, now),
    edits: [{ message, place, fingerprints: [fingerprint([path], undefined, message)] }],
  };
}
