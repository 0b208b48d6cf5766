import type { Problem, Rule } from '../../../core/rule.ts';
import { quote } from '../../../core/words.ts';
import { visibleBlocks, visibleScenarios } from '../read/exposed.ts';
import type { MainSpec } from '../read/main-spec.ts';
import type { OpenSpecModel } from '../read/model.ts';
import { contentOf, type Outline, whyUnseen } from '../read/outline.ts';
import { filledScenarios, type Named, type RequirementBlock, requirementName } from '../read/requirements.ts';
import { requirement, SCENARIO, STATEMENT, specOf, VALID_SPEC } from './examples.ts';

const ADD_SCENARIO = 'Add "#### Scenario: <name>", with a "- **WHEN** …" and a "- **THEN** …" line below it.';
function lacksScenario(outline: Outline, { start, name }: Named, end: number, hasHeading: boolean): Problem {
  const isMisspelled = /^[ \t>*+-]*Scenario\b/im.test(outline.text.slice(start, end));
  const cause = hasHeading
    ? ' A heading with no steps under it does not count.'
    : whyUnseen(outline, /^scenario\b/i, start + 1, end) ||
      (isMisspelled ? ' Bold text or a list item does not count.' : '');
  const message = `Found no "#### Scenario:" under ${quote(name)}.${cause}`;
  return { file: outline.file, start, message, subject: name, fix: ADD_SCENARIO };
}

/** In a main spec, any heading right below Requirements is a requirement, and any below that a scenario. */
function* inMainSpec(spec: MainSpec): Iterable<Problem> {
  for (const heading of spec.requirementsHeading?.children ?? []) {
    if (heading.children.some((child) => contentOf(child) !== '')) continue;
    const name = requirementName(heading);
    const named = { ...heading, name: name ?? heading.title };
    const problem = lacksScenario(spec, named, heading.sectionEnd, heading.children.length > 0);
    if (name !== undefined) yield problem;
    else {
      const message = `${problem.message} OpenSpec takes every heading at this level for a requirement.`;
      yield {
        ...problem,
        message,
        cause: 'no requirement',
        fix: 'Write a scenario as "#### Scenario: <name>", and move notes out of Requirements.',
      };
    }
  }
}

const noScenario: Rule<OpenSpecModel> = {
  id: 'openspec/no-scenario',
  level: 'error',
  summary: 'A requirement has at least one scenario with steps.',
  reason: 'Scenarios are what a test can check.',
  examples: { bad: specOf(requirement('Alarm', STATEMENT, '')), good: VALID_SPEC },
  check: ({ spec, blocks }) =>
    spec
      ? inMainSpec(spec)
      : blocks
          .filter((block) => filledScenarios(block).length === 0)
          .map((block) => lacksScenario(block.outline, block, block.blockEnd, block.scenarios.length > 0)),
};

const commentedScenario: Rule<OpenSpecModel> = {
  id: 'openspec/commented-scenario',
  level: 'error',
  summary: 'A requirement has a scenario outside HTML comments.',
  reason: 'OpenSpec counts a scenario in a comment, but no reader sees it.',
  examples: { bad: specOf(requirement('Alarm', STATEMENT, `<!--\n${SCENARIO}-->\n`)), good: VALID_SPEC },
  *check(model) {
    for (const block of visibleBlocks(model)) {
      const [first] = filledScenarios(block);
      if (!first || visibleScenarios(block).length > 0) continue;
      yield {
        file: block.file,
        start: first.start,
        message: `Every scenario of ${quote(block.name)} is inside a comment.`,
        subject: block.name,
        fix: 'Take the scenario out of the comment.',
      };
    }
  },
};

/** Any other line, and any demand, may state the result in its own way. */
function hasOnlyConditions(steps: string): boolean {
  const lines = steps.split('\n').filter((line) => /\p{L}/u.test(line));
  const isCondition = (line: string): boolean => /^[ \t>*_+-]*(?:when|given|and)(?![a-z])/i.test(line);
  // A list of WHEN lines is a table of cases, each with its result.
  const isOneCase = lines.filter((line) => /^\W*when/i.test(line)).length < 2;
  return (
    lines.length > 0 && isOneCase && lines.every(isCondition) && !/\b(?:shall|must|should)\b/i.test(steps)
  );
}

function* missingSteps(block: RequirementBlock): Iterable<Problem> {
  for (const { file, start, name, heading } of visibleScenarios(block)) {
    // A heading such as "#### Notes" is not meant as a scenario, whatever OpenSpec takes it for.
    if (!/^[*_]*Scenario/i.test(heading.title)) continue;
    // Steps may stand in a Gherkin fence, but not in a comment.
    const steps = contentOf(heading).replace(/<!--(?<!`[^`\n]{0,80})[\s\S]*?(?:-->|$)/g, '');
    if (/(?<![a-z])then(?![a-z])/i.test(steps)) continue;
    if (hasOnlyConditions(steps)) {
      const message = `Found no THEN step in the scenario ${quote(name)}.`;
      yield {
        file,
        start,
        message,
        subject: `${block.name} ${name}`,
        cause: 'steps',
        fix: 'Add "- **THEN** …".',
      };
    } else {
      const message = 'Scenarios in prose, in code or in another language are not checked for steps.';
      yield { file, start, message, subject: 'language', certainty: 'not-checked' };
    }
  }
}

const scenarioSteps: Rule<OpenSpecModel> = {
  id: 'openspec/scenario-steps',
  level: 'warning',
  summary: 'A scenario has more than its WHEN and GIVEN steps.',
  reason: 'Without a result there is nothing to test.',
  examples: {
    bad: specOf(
      requirement('Alarm', STATEMENT, '#### Scenario: Time is up\n- **WHEN** a timer reaches zero\n'),
    ),
    good: VALID_SPEC,
  },
  check(model) {
    const problems = visibleBlocks(model).flatMap((block) => [...missingSteps(block)]);
    const notChecked = problems.find((problem) => problem.certainty);
    return problems.filter((problem) => !problem.certainty || problem === notChecked);
  },
};

export const scenarioRules: Rule<OpenSpecModel>[] = [noScenario, commentedScenario, scenarioSteps];
