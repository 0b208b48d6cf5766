import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { PACKAGE_ROOT } from '../../installation.ts';
import type { Suite } from '../plan/plan.ts';

export interface Emitter {
  /** What opens a line comment. */
  comment: string;
  /** Where tests go unless the user says otherwise. */
  defaultFolder: string;
  fileName(suite: string): string;
  /** The names that the framework takes for test files. */
  testFile: RegExp;
  suite(suite: Suite, folder: string): string[];
  /** The helpers that every suite calls. They need nothing but the standard library. */
  supportName: string;
  support(folder: string): string;
}

export function templatePath(name: string): string {
  return join(PACKAGE_ROOT, 'templates', 'verify', name);
}

export function template(name: string): string {
  return readFileSync(templatePath(name), 'utf8');
}
