import type { LoadContext } from '../../../core/format.ts';
import type { MarkdownDocument } from '../../../syntax/markdown/document.ts';
import { locate } from '../discover.ts';
import type { Change } from './change.ts';
import { type MainSpec, readMainSpec } from './main-spec.ts';
import type { RequirementBlock } from './requirements.ts';

/** Holds either a main spec or a change. */
export interface OpenSpecModel {
  spec?: MainSpec;
  change?: Change;
  /** The requirements that are written out in full: a main spec's, or a change's ADDED and MODIFIED ones. */
  blocks: RequirementBlock[];
  documents: MarkdownDocument[];
}

export async function loadOpenSpec(path: string, context: LoadContext): Promise<OpenSpecModel | undefined> {
  const area = locate(path)?.area;
  // A folder that the config names is a main spec if it has a spec.md, and else a change.
  const file = area === 'changes' ? undefined : await context.files.read(`${path}/spec.md`);
  if (file) {
    const spec = readMainSpec(file);
    return { spec, blocks: spec.blocks, documents: [spec.document] };
  }
  // Only a change needs the YAML parser.
  const change = area === 'specs' ? undefined : await (await import('./change.ts')).loadChange(path, context);
  if (!change) return undefined;
  const outlined = [...change.deltas, ...change.others].map((delta) => delta.document);
  return {
    change,
    blocks: change.deltas.flatMap((delta) => [...delta.added, ...delta.modified]),
    documents: [...new Map([...outlined, ...change.taskLists].map((each) => [each.file, each])).values()],
  };
}
