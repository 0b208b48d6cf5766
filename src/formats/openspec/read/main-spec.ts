import type { TextFile } from '../../../core/text-file.ts';
import type { Heading } from './heading.ts';
import { contentOf, type Outline, type Part, partsOf, readOutline } from './outline.ts';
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
  const { headings, translation } = outline;
  const isRequirements = (heading: Heading): boolean =>
    /^requirements$/i.test(heading.title) || heading === translation?.sections[0];
  const requirementsPart = partsOf(outline).find((part) => isRequirements(part.heading));
  // Whatever a translated spec calls its Purpose, that comes before the requirements.
  const isTranslatedPurpose = (heading: Heading): boolean =>
    heading.depth === 2 &&
    heading.sectionEnd <= (requirementsPart?.heading.start ?? 0) &&
    contentOf(heading) !== '';
  return {
    ...outline,
    purpose:
      headings.find((heading) => /^purpose$/i.test(heading.title)) ??
      (translation && headings.find(isTranslatedPurpose)),
    requirementsHeading: headings.find(isRequirements),
    requirementsPart,
    blocks: requirementsPart ? blocksIn(outline, requirementsPart) : [],
  };
}
