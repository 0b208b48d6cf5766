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
  tasks: { id: string; title: string; done: boolean }[];
  tests: { file: string; line: number; name: string }[];
  /** Why no test is expected, such as DEFERRED. */
  exemption?: string;
}

export interface Matrix {
  file: string;
  /** False where no task cites a requirement, as in formats that have no such links. */
  hasTasks: boolean;
  rows: MatrixRow[];
}

export interface FeatureGraph {
  path: string;
  features: FeatureNode[];
}

export interface PageData {
  project: string;
  version: string;
  report: Report;
  rules: ReadonlyMap<string, RuleNote>;
  matrices: Matrix[];
  graphs: FeatureGraph[];
  claims: Claim[];
}
