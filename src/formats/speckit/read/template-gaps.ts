import { blankEmphasis, blankStruck, maskCodeSpans } from '../../../syntax/markdown/inline.ts';
import type { Passage } from '../../../syntax/passage.ts';

/*
 * The gaps of Spec Kit's own templates, in old and new versions. A short one stands with the words that the template has
 * before it, since a requirement may well say "shows [DATE]". A long one is known by how it opens, and ends in "…" here.
 */
const IN_HEADER = [
  'Feature Specification: [FEATURE NAME]',
  'Implementation Plan: [FEATURE]',
  'Tasks: [FEATURE NAME]',
  'Branch: [###-feature-name]',
  'Created: [DATE]',
  'Date: [DATE]',
];
const IN_SPEC = [
  '- [Brief Title]',
  'Given [initial state]',
  'When [action], Then',
  'Then [expected outcome]',
  'What happens when [boundary condition]',
  'How does system handle [error scenario]',
  '[Entity 1]:',
  '[Entity 2]:',
  '[What it represents, …',
  '[Describe this user journey in plain language]',
  '[Describe the main user journey in plain language]',
  '[Explain the value and why it has this priority level]',
  '[Describe how this can be tested independently…',
  '[Add more user stories as needed, …',
  ...['specific capability', 'key interaction', 'data requirement', 'behavior'].map(withExample),
  ...['Measurable', 'User satisfaction', 'Business'].map((kind) => withExample(`${kind} metric`)),
  ...['target users', 'scope boundaries', 'data/environment'].map((on) =>
    withExample(`Assumption about ${on}`),
  ),
  withExample('Dependency on existing system/service'),
];
/** What `specgate new` writes. */
const IN_STARTER = [
  '- [Story title]',
  '[Describe what the user sets out to do]',
  'Given [starting state]',
  'Then [visible result]',
  'MUST [describe one behaviour]',
  '[Describe one result that can be measured]',
];
const IN_PLAN_AND_TASKS = [
  'Spec: [link]',
  '[Extract from feature spec: …',
  '[e.g., Python 3.11, Swift 5.9, …',
  '[e.g., FastAPI, UIKit, …',
  '[if applicable, e.g., PostgreSQL, CoreData, …',
  '[e.g., pytest, XCTest, …',
  '[e.g., Linux server, iOS 15+, …',
  '[e.g., library/cli/web-service/…',
  '[single/web/mobile - determines source structure]',
  '[domain-specific, e.g., …',
  '[Document the selected structure and reference …',
  'Initialize [language] project',
  '- [Title] (Priority',
  '[Brief description of what this story delivers]',
  '[How to verify this story works on its own]',
  'Contract test for [endpoint]',
  'Integration test for [user journey]',
  'Create [Entity1] model',
  'Create [Entity2] model',
  'Create [Entity] model',
  'Implement [Service] in',
  'Implement [endpoint/feature] in',
  '[Add more user story phases as needed, …',
];

function withExample(name: string): string {
  return `[${name}, e.g., …`;
}

/** The rest of a long gap, which may hold brackets of its own. */
const REST = String.raw`(?:[^[\]]|\[[^[\]]{1,30}\]){0,200}\]`;

/** Matches the brackets alone. Emphasis has been made spaces, and a line may wrap. */
function patternOf(gaps: readonly string[]): RegExp {
  const literal = (text: string): string =>
    text
      .replace(/[.+()[\]]/g, '\\$&')
      .replace(/ ?([:,]) ?/g, ' $1 ')
      .replaceAll(' ', '\\s{0,9}');
  const sources = gaps.map((gap) => {
    const [, before = '', own = '', after = ''] = /^([^[]*)(\[[^\]]*\]?)(.*)$/.exec(gap) ?? [];
    return `(?<=${literal(before)})${literal(own).replace('…', REST)}(?=${literal(after)})`;
  });
  // In quotation marks it is only spoken of, and before a bracket it is the text of a link.
  return new RegExp(`(?=\\[)(?<!["“'])(?:${sources.join('|')})(?![([])`, 'g');
}

const SAMPLE_TASK = /(?<=^[ \t]{0,9}- \[.\] )TXXX\b/gm;
const BLOCKING = {
  spec: [patternOf([...IN_HEADER, ...IN_SPEC, ...IN_STARTER])],
  other: [patternOf(IN_HEADER), SAMPLE_TASK],
};
const LESSER = patternOf(IN_PLAN_AND_TASKS);

export interface TemplateGap extends Passage {
  /** A gap in the spec, or one that shows a plan or task list to be the template itself. */
  blocks: boolean;
}

/** What is left of Spec Kit's templates, word for word. */
export function templateGapsIn({ start, text }: Passage, isSpec: boolean): TemplateGap[] {
  const stated = blankEmphasis(blankStruck(maskCodeSpans(text)));
  const find = (pattern: RegExp, blocks: boolean): TemplateGap[] =>
    Array.from(stated.matchAll(pattern), ({ index, 0: { length } }) => ({
      start: start + index,
      text: text.slice(index, index + length),
      blocks,
    }));
  const blocking = BLOCKING[isSpec ? 'spec' : 'other'].flatMap((pattern) => find(pattern, true));
  return isSpec ? blocking : [...blocking, ...find(LESSER, false)];
}
