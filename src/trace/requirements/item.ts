export const CLASSES = ['TESTABLE', 'UNKNOWN', 'UI-ONLY', 'INFRASTRUCTURE', 'AMBIGUOUS', 'DEFERRED'] as const;
export type RequirementClass = (typeof CLASSES)[number];

/** The unit that tests cover: one criterion, or a requirement that has none. */
export interface RequirementItem {
  /** As its file has it: `2.1`, `REQ-F-001`. Ids restart in each file. */
  id: string;
  /** The id of the requirement that holds it, which is `id` itself where there are no criteria. */
  parentId: string;
  /** A short name for its file that no other file has, such as the spec's slug. */
  scope: string;
  /** What a test writes to cite it without doubt: `login#2.1`. */
  reference: string;
  file: string;
  line: number;
  /** The title of its requirement. */
  title: string;
  text: string;
  /** Changes with the wording, so that a generated test can be found to be out of date. */
  fingerprint: string;
  class: RequirementClass;
  reason: string;
}

/** The requirements of one file, with the design that lies beside it. */
export interface RequirementSource {
  scope: string;
  file: string;
  designPath?: string;
  items: RequirementItem[];
}

/** Whether a test is owed for it. Doubt must not raise a percentage, so what is not known counts too. */
export function isCounted(item: Pick<RequirementItem, 'class'>): boolean {
  return item.class === 'TESTABLE' || item.class === 'UNKNOWN';
}
