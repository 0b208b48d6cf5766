import type { TextFile } from '../../../core/text-file.ts';
import { type Heading, type Outline, type Part, partsOf, readOutline } from './outline.ts';
import { blocksIn, type RequirementBlock } from './requirements.ts';

/** The spec of one capability, under openspec/specs. */
export interface MainSpec extends Outline {
  purpose?: Heading;
  /** The first heading of any depth with that title. Each heading right below it must have a scenario. */
  requirementsHeading?: Heading;
  /** The `## Requirements` section, which is all that archiving reads. */
  requirementsPart?: Part;
  blocks: RequirementBlock[];
}

export function readMainSpec(file: TextFile): MainSpec {
  const outline = readOutline(file);
  const isRequirements = (heading: Heading): boolean => /^requirements$/i.test(heading.title);
  const requirementsPart = partsOf(outline).find((part) => isRequirements(part.heading));
  return {
    ...outline,
    purpose: outline.headings.find((heading) => /^purpose$/i.test(heading.title)),
    requirementsHeading: outline.headings.find(isRequirements),
    requirementsPart,
    blocks: requirementsPart ? blocksIn(outline, requirementsPart) : [],
  };
}
