import { DEFAULT_CONFIG } from '../../src/core/config.ts';
import { compareSpecs } from '../../src/guard/goals/specs/compare.ts';
import { treeOf } from './in-memory.js';

export const BEEP = 'WHEN the time is up THE Oven SHALL beep three times';
export const LOCK = 'WHILE it cleans itself THE Oven SHALL lock the door';
export const LAMP = 'WHEN a cook opens the door THE Oven SHALL light the lamp';
export const FAN = 'IF the casing overheats THEN THE Oven SHALL start the cooling fan';
export const PLAN = {
  requirements: { Timer: [BEEP, LOCK, LAMP], Safety: [FAN] },
  tasks: [
    '[x] Build the countdown clock',
    '[ ] Wire the door latch to the relay',
    '[ ] Write the owner manual',
  ],
};

const lines = (items, write) => items.map((item, index) => write(item, index + 1)).join('');
const taskLines = (tasks, write) =>
  lines(tasks, (task, n) => `- ${write(...task.split(/(?<=^\[.\]\*?) /), n)}\n`);

/** One plan, as each format writes it. The first task cites the first requirement, where the format has links. */
export const FORMATS = {
  kiro: {
    folder: '.kiro/specs/oven',
    archive: '.kiro/specs/archive/oven',
    source: 'requirements.md',
    requirements: (requirements) =>
      `# Requirements\n${lines(
        requirements,
        ([title, criteria], n) =>
          `\n### Requirement ${n}: ${title}\n\n#### Acceptance Criteria\n\n${lines(criteria, (text, m) => `${m}. ${text}\n`)}`,
      )}`,
    task: (box, title, n) => `${box} ${n}. ${title}${n === 1 ? '\n  - _Requirements: 1.1_' : ''}`,
  },
  openspec: {
    folder: 'openspec/changes/oven',
    archive: 'openspec/changes/archive/2026-01-31-oven',
    source: 'specs/oven/spec.md',
    requirements: (requirements) =>
      `## ADDED Requirements\n${lines(
        requirements,
        ([title, criteria]) =>
          `\n### Requirement: ${title}\n\nThe oven MUST offer ${title}.\n${lines(criteria, (text) => `\n#### Scenario: ${text.split(' ').slice(1, 4).join(' ')}\n\n- ${text}\n`)}`,
      )}`,
    task: (box, title, n) => `${box} 1.${n} ${title}`,
  },
  speckit: {
    folder: 'specs/001-oven',
    archive: 'specs/archive/001-oven',
    source: 'spec.md',
    requirements: (requirements) =>
      `# Feature Specification: Oven\n\n## User Scenarios & Testing\n${lines(
        requirements,
        ([title, criteria], n) =>
          `\n### User Story ${n} - ${title} (Priority: P${n})\n\n**Acceptance Scenarios**:\n\n${lines(criteria, (text, m) => `${m}. ${text}\n`)}`,
      )}`,
    task: (box, title, n) => `${box} T00${n} ${n === 1 ? '[US1] ' : ''}${title}`,
  },
};

export function specFiles(format, changes = {}, folder = format.folder) {
  const { requirements, tasks } = { ...PLAN, ...changes };
  return {
    [`${folder}/${format.source}`]: format.requirements(Object.entries(requirements)),
    [`${folder}/tasks.md`]: `# Tasks\n\n${taskLines(tasks, format.task)}`,
  };
}

export function mapTexts(files, change) {
  return Object.fromEntries(Object.entries(files).map(([path, text]) => [path, change(text)]));
}

export function compare(before, after, options = {}) {
  const paths = Object.keys({ ...before, ...after }).filter((path) => before[path] !== after[path]);
  return compareSpecs({
    before: treeOf(before),
    after: treeOf(after),
    paths,
    config: DEFAULT_CONFIG,
    ...options,
  });
}

export function lineOf({ file, start }) {
  return file.lineText(file.lineAt(start));
}

export function undone(files, { place, undo }) {
  const splice = (text, { start, end, text: put }) => text.slice(0, start) + put + text.slice(end);
  const text = undo.toSorted((left, right) => right.start - left.start).reduce(splice, place.file.text);
  return { ...files, [place.file.path]: text };
}
