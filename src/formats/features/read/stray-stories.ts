import { unlessRefused } from '../../../core/errors.ts';
import type { TextFile } from '../../../core/text-file.ts';
import type { JsonNode } from '../../../syntax/json.ts';
import { member, parseJson } from '../../../syntax/json.ts';
import { mentionsRalph } from '../discover.ts';
import type { FeatureList } from './list.ts';
import { PASSES } from './progress.ts';

/** A prd.json that is meant for a Ralph loop, though no progress can be read from it. It is not guarded. */
export interface StrayStories extends FeatureList {
  /** The array or object that holds the stories. */
  strayStories: JsonNode;
}

/** Deep enough for `data.prd.userStories` and `epics[].userStories`. */
const DEEPEST = 4;

export function readStrayStories(file: TextFile): StrayStories | undefined {
  const document = mentionsRalph(file) ? unlessRefused(() => parseJson(file)) : undefined;
  if (!document?.root || document.faults.length > 0) return undefined;
  const hasBranch = member(document.root, 'branchName') !== undefined;
  const strayStories = holdersIn(document.root, DEEPEST).find((holder) => {
    const isNamedStories = /^user_?stories$/i.test(holder.parent?.children?.[0]?.value ?? '');
    return (hasBranch || isNamedStories) && valuesOf(holder).some(isStory);
  });
  return (
    strayStories && {
      ...document,
      duplicateKeys: [],
      containers: [],
      progress: PASSES,
      features: [],
      strayStories,
    }
  );
}

function isStory(node: JsonNode): boolean {
  return ['acceptanceCriteria', 'acceptance_criteria', PASSES.key].some((key) => member(node, key));
}

function valuesOf({ type, children = [] }: JsonNode): JsonNode[] {
  return type === 'object' ? children.flatMap((property) => property.children?.[1] ?? []) : children;
}

function holdersIn(node: JsonNode, depth: number): JsonNode[] {
  const inner = depth > 0 ? valuesOf(node).filter(({ children }) => children) : [];
  return inner.flatMap((each) => [each, ...holdersIn(each, depth - 1)]);
}
