import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Launch } from '../../process/group.ts';
import type { TestResult } from '../../proof/results.ts';

/** All paths are absolute. */
export interface RunPlace {
  root: string;
  folder: string;
  tests: string[];
  /** The support file, and the authored files that are not tests. */
  helpers: string[];
  /** An empty folder for results and build products, so that none lands in the project. */
  scratch: string;
}

export interface Runner {
  /** Run in turn, until one fails. */
  commands: Launch['command'][];
  env?: Launch['env'];
  results(output: string): TestResult[];
}

export function resultsIn(
  folder: string,
  ending: string,
  read: (text: string) => TestResult[],
): Runner['results'] {
  return () =>
    readdirSync(folder, { recursive: true, encoding: 'utf8' })
      .filter((name) => name.endsWith(ending))
      .flatMap((name) => read(readFileSync(join(folder, name), 'utf8')));
}
