import type { Claim } from '../../core/claim.ts';
import type { Report } from '../../core/finding.ts';
import type { FeatureNode } from '../../core/format.ts';
import type { RuleNote } from '../identity.ts';

/** One criterion, or a requirement that has none. */
export interface MatrixRow {
  id: string;
  text: string;
  /** Rows of one requirement follow each other, and share this. */
  requirement: string;
  tasks: { id: string; title: string; done: boolean; isOptional?: true }[];
  tests: { file: string; line: number; name: string }[];
  /** Why no test is expected, such as DEFERRED. */
  exemption?: string;
}

export interface Matrix {
  /** The path of its spec. */
  spec: string;
  file: string;
  /** False in a format whose tasks cannot cite requirements. */
  hasTasks: boolean;
  rows: MatrixRow[];
}

export interface FeatureGraph {
  path: string;
  features: FeatureNode[];
}

/** What was checked, and how. */
export interface Origin {
  /** Absent outside git, and before the first commit. */
  commit?: string;
  branch?: string;
  /** What was judged if not just that commit, such as `with uncommitted changes`. */
  scope?: string;
  isStrict: boolean;
}

export interface PageData {
  project: string;
  origin: Origin;
  version: string;
  report: Report;
  rules: ReadonlyMap<string, RuleNote>;
  matrices: Matrix[];
  graphs: FeatureGraph[];
  claims: Claim[];
}
