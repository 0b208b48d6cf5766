import { remember } from '../../../core/collections.ts';
import type { ExampleFiles, Rule } from '../../../core/rule.ts';
import type { TextFile } from '../../../core/text-file.ts';
import { quote } from '../../../core/words.ts';
import {
  findPlaceholders,
  isInAside,
  isPlainGap,
  isWholeValue,
  lineBefore,
  linkLabels,
  type Placeholder,
} from '../../../english/placeholders/find.ts';
import { type Wording, wordingRules } from '../../../english/wording-rules.ts';
import { entriesOf } from '../../../syntax/markdown/entries.ts';
import { statedWords } from '../../../syntax/markdown/inline.ts';
import { endOf, type Passage, trimPassage } from '../../../syntax/passage.ts';
import { visibleBlocks, visibleScenarios } from '../read/exposed.ts';
import type { OpenSpecModel } from '../read/model.ts';
import { contentOf } from '../read/outline.ts';
import type { RequirementBlock } from '../read/requirements.ts';
import { requirement, STATEMENT, specOf, VALID_SPEC } from './examples.ts';

function proseOf({ outline }: RequirementBlock, start: number, end: number): Passage {
  return trimPassage({ start, text: outline.document.prose.slice(start, end) });
}

function entriesIn({ file, name: owner }: RequirementBlock, passage: Passage): Wording[] {
  return entriesOf(passage).map(({ start, text }) => ({
    file,
    start,
    text,
    stated: statedWords(text),
    owner,
  }));
}

function scenariosOf(block: RequirementBlock): Wording[] {
  return visibleScenarios(block).map(({ heading }) => {
    const { start, text } = proseOf(block, heading.end, heading.sectionEnd);
    // Scenarios with the same steps may differ in their code.
    const group =
      text === contentOf(heading) && /^[*_]*Scenario/i.test(heading.title) ? String(block.start) : undefined;
    return { file: block.file, start, text, stated: text, owner: block.name, group };
  });
}

function statementsOf(block: RequirementBlock): Wording[] {
  return entriesIn(block, proseOf(block, block.body.start, endOf(block.body)));
}

function stepsOf(block: RequirementBlock): Wording[] {
  return scenariosOf(block).flatMap((scenario) => entriesIn(block, scenario));
}

/** Each group of rules reads only its own parts, since most of them are off by default. */
function rulesOver(...readers: (typeof stepsOf)[]): ReturnType<typeof wordingRules<OpenSpecModel>> {
  const wordings = new WeakMap<OpenSpecModel, Wording[]>();
  const statements = (model: OpenSpecModel): Wording[] =>
    remember(wordings, model, () => readers.flatMap((read) => visibleBlocks(model).flatMap(read)));
  return wordingRules({ format: 'openspec', statements, example });
}

function example(...responses: string[]): ExampleFiles {
  const scenarios = responses.map(
    (response, index) =>
      `#### Scenario: Case ${index + 1}\n- **WHEN** a timer ends\n- **THEN** the oven SHALL ${response}\n`,
  );
  return specOf(requirement('Alarm', STATEMENT, scenarios.join('\n')));
}

const { vagueTerm, escapeClause, openList } = rulesOver(statementsOf, stepsOf);
// A statement may well make several demands, and one scenario may repeat a step.
const { severalShalls } = rulesOver(stepsOf);
const { duplicate } = rulesOver((block) => (block.scenarios.length > 1 ? scenariosOf(block) : []));

const placeholder: Rule<OpenSpecModel> = {
  id: 'openspec/placeholder',
  level: 'warning',
  summary: 'No template text, such as [name] or TBD, is left in a requirement or as the Purpose.',
  reason: 'An agent fills a gap with its own guess.',
  examples: {
    bad: specOf(requirement('Alarm', 'The oven SHALL [describe the behaviour].')),
    good: VALID_SPEC,
  },
  *check(model) {
    const definedLinks = new Map(model.documents.map(({ file, prose }) => [file, linkLabels(prose)]));
    const parts = visibleBlocks(model).map((block) => ({
      file: block.file,
      name: block.name,
      passage: proseOf(block, block.start, block.blockEnd),
    }));
    for (const { file, name, passage } of [...bracketedPurpose(model), ...parts]) {
      // Under --strict a warning fails, so a bracket that may be meant as written is let through.
      for (const found of findPlaceholders(passage, definedLinks.get(file))) {
        const { start, end, text, certainty } = found;
        if (certainty === 'doubtful' || !isPlainGap(found, file.text) || mayBeMeant(found, file.text))
          continue;
        const message = `Found the placeholder ${quote(text)} in ${quote(name)}; expected its real wording.`;
        yield {
          file,
          start,
          end,
          message,
          subject: `${name} ${text}`,
          fix: 'Replace it with the real wording.',
        };
      }
    }
  },
};

/** A list of data, a plain word that has wrapped onto a line of its own, a "TBD" in an aside, or the form of a value. */
function mayBeMeant(found: Placeholder, prose: string): boolean {
  // "Accuracy: XX%" shows how a screen writes the number.
  if (/^X+$/.test(found.text) && /[:：][*\s]*$/.test(lineBefore(found, prose)))
    return !isWholeValue(found, prose);
  if (/^(?:\[\.{3}\]|\[\w+(?:, ?\w+)+\]|\p{Ll}+)$/u.test(found.text)) return true;
  return /^\w/.test(found.text) && isInAside(lineBefore(found, prose)) && !isWholeValue(found, prose);
}

/** A TBD in the Purpose has a rule of its own. */
function bracketedPurpose({ spec }: OpenSpecModel): { file: TextFile; name: string; passage: Passage }[] {
  if (!spec?.purpose || !contentOf(spec.purpose).startsWith('[')) return [];
  const { file, end: start, sectionEnd } = spec.purpose;
  return [{ file, name: 'Purpose', passage: { start, text: spec.document.prose.slice(start, sectionEnd) } }];
}

export const openspecWordingRules: Rule<OpenSpecModel>[] = [
  placeholder,
  vagueTerm,
  escapeClause,
  openList,
  severalShalls,
  duplicate,
];
