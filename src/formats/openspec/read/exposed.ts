import type { Requirement, Task } from '../../../core/requirement.ts';
import { collapseSpace } from '../../../core/words.ts';
import { checkboxesIn } from '../../../syntax/markdown/checkboxes.ts';
import type { OpenSpecModel } from './model.ts';
import { isInComment } from './outline.ts';
import { filledScenarios, type RequirementBlock, type Scenario } from './requirements.ts';

export const TASK_ID = /^\d+(?:\.\d+)+[a-z]*(?=\s|$)/i;

/** The requirements that a reader sees, which leaves out any in a comment. */
export function visibleBlocks({ blocks }: OpenSpecModel): RequirementBlock[] {
  return blocks.filter((block) => !isInComment(block.outline, block.start));
}

export function visibleScenarios(block: RequirementBlock): Scenario[] {
  return filledScenarios(block).filter((scenario) => !isInComment(block.outline, scenario.start));
}

/** OpenSpec has no ids, so requirements and scenarios go by their names. */
export function requirements(model: OpenSpecModel): Requirement[] {
  return visibleBlocks(model).map((block) => {
    const { file, start, end, name, statement, outline } = block;
    const criteria = visibleScenarios(block).map(({ start, end, name, heading }) => {
      const steps = outline.document.prose.slice(end, heading.sectionEnd).trim();
      return { file, start, end, id: `${block.name}/${name}`, text: steps };
    });
    return { file, start, end, id: name, title: name, text: statement, criteria };
  });
}

export function tasks({ change }: OpenSpecModel): Task[] {
  const boxes = (change?.taskLists ?? []).flatMap(({ file, prose }) =>
    checkboxesIn({ start: 0, text: prose }).map((box) => ({ file, box })),
  );
  return boxes.map(({ file, box }, index) => {
    const id = TASK_ID.exec(box.text)?.[0];
    const title = collapseSpace(box.text.slice(id?.length));
    return { file, start: box.itemStart, id: id ?? String(index + 1), title, done: box.done, links: [] };
  });
}
