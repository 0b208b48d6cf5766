import type { ExampleFiles } from '../../../core/rule.ts';

export const FOLDER = 'applications/pending/harbour-analyst';

const FILLED = {
  'Organization Information': '**Organization Name:** Harbour Freight Lines',
  'Job Information': '**Job Title:** Data Analyst',
  'Job Description Summary': 'Forecast berth demand and report on it each week.',
};

/** A complete application, with some sections replaced or, where undefined, left out. */
export function applicationWith(changes: Record<string, string | undefined>): ExampleFiles {
  const sections = Object.entries<string | undefined>({ ...FILLED, ...changes }).flatMap(([title, body]) =>
    body === undefined ? [] : `## ${title}\n${body}\n`,
  );
  return { [`${FOLDER}/application.md`]: sections.join('\n') };
}

export const COMPLETE: ExampleFiles = applicationWith({});
