import { legacyHookDecode } from '@exodus/bytes/encoding-lite.js';
import { findNodeAtLocation, getNodePath, getNodeValue, parseTree } from 'jsonc-parser';
import { unlessRefused } from '../../core/errors.ts';
import { TextFile } from '../../core/text-file.ts';
import { definitionOf, isTopLevelField } from '../../formats/features/read/definition.ts';
import { listIn } from '../../formats/features/read/list.ts';
import { decodeFile, encodeLike } from '../../snapshot/file-tree.ts';
import { type JsonNode, member, parseJson } from '../../syntax/json.ts';
import { pairFeatures, sameFeatures } from '../compare/feature-pairs.ts';
import { canonical } from '../compare/fingerprint.ts';
import { replacementSummary } from '../compare/list-edits.ts';
import type { DefinedList, ListRules } from '../compare/list-version.ts';

interface Splice {
  start: number;
  end: number;
  text: string;
}

/** An older list's bytes with the mutable values of the current one written in, and not another byte changed. */
export function carryFlips(older: Uint8Array, current: TextFile, rules: ListRules): Uint8Array {
  const [old, now] = [decodeFile(current.path, older), current].map((file) => guessList(file, rules));
  if (!old || !now) return older;
  const pairs = pairFeatures(old, now);
  const origins = sameFeatures(pairs);
  const isSamePlan = replacementSummary(pairs) === undefined;
  const containers = old.containers.map(getNodePath);
  const original = legacyHookDecode(older);
  // One field at a time, since two may need the same new holder.
  const carried = [old.progress.key, ...rules.mutable].reduce((text, field, position) => {
    const isProgress = position === 0;
    // With its own line ends, the text has the same tree at other offsets.
    const root = parseTree(text);
    const features = containers.flatMap((path) => (root && findNodeAtLocation(root, path)?.children) ?? []);
    const holders = now.features.flatMap((feature, index) => {
      const origin = origins[index] ?? -1;
      const isGuarded = isProgress && (feature.isDropped || old.features[origin]?.isDropped);
      return isGuarded ? [] : [[features[origin], feature.node]];
    });
    const topLevel = !isProgress && isSamePlan && isTopLevelField(old, field) ? [[root, now.root]] : [];
    const path = field.split('.');
    const splices = [...topLevel, ...holders].flatMap(([target, source]) => {
      const value = path.reduce(member, source);
      return (target && value && setField(text, target, path, getNodeValue(value))) ?? [];
    });
    return applySplices(text, splices);
  }, original);
  if (carried === original) return older;
  // Words such as "zzz" in every status would leave a file that is no list, and so is no longer guarded.
  const isStillList =
    guessList(new TextFile(current.path, carried), rules)?.progress.key === old.progress.key;
  return isStillList ? encodeLike(older, carried) : older;
}

function setField(
  text: string,
  holder: JsonNode,
  [name = '', ...rest]: readonly string[],
  value: unknown,
): Splice | undefined {
  const present = member(holder, name);
  if (present && rest.length > 0) return setField(text, present, rest, value);
  const json = JSON.stringify(rest.reduceRight((inner, key) => ({ [key]: inner }), value));
  if (present) {
    const isSame = canonical(getNodeValue(present)) === canonical(value);
    return isSame ? undefined : { start: present.offset, end: present.offset + present.length, text: json };
  }
  if (holder.type !== 'object') return undefined;
  const property = `${JSON.stringify(name)}: ${json}`;
  const last = holder.children?.at(-1);
  if (!last) return { start: holder.offset + 1, end: holder.offset + 1, text: property };
  const indent = text.slice(text.slice(0, last.offset).trimEnd().length, last.offset);
  const end = last.offset + last.length;
  return { start: end, end, text: `,${indent}${property}` };
}

/** Flips are worth keeping even from a list whose JSON is broken. */
function guessList(file: TextFile, { mutable, isNamed }: ListRules): DefinedList | undefined {
  const list = unlessRefused(() => listIn(parseJson(file), isNamed));
  const definition = list && definitionOf(list, mutable);
  return definition && { ...list, definition };
}

function applySplices(text: string, splices: readonly Splice[]): string {
  let [result, done] = ['', 0];
  for (const splice of splices.toSorted((left, right) => left.start - right.start)) {
    result += text.slice(done, splice.start) + splice.text;
    done = splice.end;
  }
  return result + text.slice(done);
}
