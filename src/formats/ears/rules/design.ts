import type { ExampleFiles, Rule } from '../../../core/rule.ts';
import { isEnglish } from '../../../english/language.ts';
import { DESIGN_SECTIONS, type DesignSection, hasTopic, holds, sectionsNamed } from '../read/design.ts';
import type { EarsModel } from '../read/model.ts';
import { withFile } from './examples.ts';

const PARTS = {
  overview: '## Overview\n\n**Purpose:** Time a dish.\n**Users:** Cooks.\n**Impact:** Adds a clock chip.',
  architecture: '## Architecture\n\n```mermaid\ngraph LR\n  Clock --> Buzzer\n```',
  components: '## Components and Interfaces\n\nThe clock calls `buzzer.sound()`.',
  data: '## Data Models\n\nA timer holds the seconds left.',
};

const designWith = (changes: Partial<typeof PARTS> = {}): ExampleFiles =>
  withFile(
    'design.md',
    `${Object.values({ ...PARTS, ...changes })
      .filter(Boolean)
      .join('\n\n')}\n`,
  );

const designSection: Rule<EarsModel> = {
  id: 'ears/design-section',
  level: { strict: 'error', kiro: 'off' },
  summary: 'A design.md has Overview, Architecture, Components and Interfaces, and Data Models.',
  reason: 'What the design leaves out, the agent invents.',
  examples: { bad: designWith({ data: '' }), good: designWith() },
  *check({ design, isStrict }) {
    if (!design) return;
    const { file } = design;
    const names = Object.keys(DESIGN_SECTIONS) as DesignSection[];
    const found = names.map((name) => ({ name, sections: sectionsNamed(design, name, isStrict) }));
    if (!isStrict && found.every(({ sections }) => sections.length === 0) && !isEnglish(design.prose)) {
      const message = 'The sections are not checked, because their language is not known.';
      yield { file, start: 0, message, subject: 'language', certainty: 'not-checked' };
      return;
    }
    for (const { name, sections } of found) {
      if (!sections[0]) {
        yield {
          file,
          start: 0,
          message: `Found no "${name}" section in the design.`,
          subject: name,
          fix: `## ${name}`,
        };
      } else if (
        sections.every(
          (section) =>
            section.children.length === 0 &&
            section.body.text.trim() === '' &&
            !design.codeBlocks.some(({ start }) => holds(section, start)),
        )
      ) {
        const message = `Found nothing under "${name}".`;
        const fix = 'Fill it in, or say why it does not apply.';
        yield {
          file,
          start: sections[0].start,
          message,
          subject: `${name} is empty`,
          fix,
          certainty: 'doubtful',
        };
      }
    }
  },
};

const designOverview: Rule<EarsModel> = {
  id: 'ears/design-overview',
  level: { strict: 'error', kiro: 'off' },
  summary: 'The Overview of a design states Purpose, Users and Impact.',
  reason: 'They say why the design exists, for whom, and what it changes.',
  examples: { bad: designWith({ overview: '## Overview\n\nA kitchen timer.' }), good: designWith() },
  *check({ design, isStrict }) {
    const sections = design ? sectionsNamed(design, 'Overview', isStrict) : [];
    if (!design || !sections[0]) return;
    for (const topic of ['Purpose', 'Users', 'Impact']) {
      if (sections.some((section) => hasTopic(section, topic))) continue;
      yield {
        file: design.file,
        start: sections[0].start,
        message: `Found no ${topic} in the Overview; expected it as a label or a subheading.`,
        subject: `Overview ${topic}`,
        fix: `**${topic}:** <one or two sentences>`,
      };
    }
  },
};

const designDiagram: Rule<EarsModel> = {
  id: 'ears/design-diagram',
  level: { strict: 'error', kiro: 'off' },
  summary: 'The Architecture of a design has a Mermaid diagram.',
  reason: 'A diagram in text shows every part and link at once, and can be reviewed in a diff.',
  examples: {
    bad: designWith({ architecture: '## Architecture\n\nA clock and a buzzer.' }),
    good: designWith(),
  },
  *check({ design, isStrict }) {
    const sections = design ? sectionsNamed(design, 'Architecture', isStrict) : [];
    if (!design || !sections[0]) return;
    const diagrams = design.codeBlocks.filter(
      ({ language, code }) => /^mermaid$/i.test(language) && code.trim() !== '',
    );
    if (diagrams.some(({ start }) => sections.some((section) => holds(section, start)))) return;
    const elsewhere = diagrams[0]
      ? ` The one on line ${design.file.lineAt(diagrams[0].start)} is in another section.`
      : '';
    yield {
      file: design.file,
      start: sections[0].start,
      message: `Found no Mermaid diagram under Architecture.${elsewhere}`,
      subject: 'Architecture diagram',
      fix: 'Add a code block of the language mermaid, such as: graph LR; Client --> Server',
    };
  },
};

export const designRules: Rule<EarsModel>[] = [designSection, designOverview, designDiagram];
