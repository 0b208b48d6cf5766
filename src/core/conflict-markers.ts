import type { ExampleFiles, Rule } from './rule.ts';
import type { TextFile } from './text-file.ts';

interface Options<Model> {
  format: string;
  /** Each file with the text to search: for Markdown its prose, since a code fence may quote a conflict. */
  texts(model: Model): { file: TextFile; prose: string }[];
  /** A valid spec. The bad example is made from it. */
  example: ExampleFiles;
}

const CONFLICT = '<<<<<<< HEAD\nOur wording\n=======\nTheir wording\n>>>>>>> topic\n';

export function conflictMarkersRule<Model>({ format, texts, example }: Options<Model>): Rule<Model> {
  const [path = '', text = ''] = Object.entries(example)[0] ?? [];
  return {
    id: `${format}/conflict-markers`,
    level: 'error',
    summary: 'A spec holds no merge conflict markers.',
    reason: 'An unresolved conflict states two versions at once, and an agent will pick either.',
    examples: { bad: { ...example, [path]: `${text}\n${CONFLICT}` }, good: example },
    *check(model) {
      for (const { file, prose } of texts(model)) {
        let isOpen = false;
        for (const match of prose.matchAll(/^(?:<{7}|>{7})(?: .*)?$/gm)) {
          const closesReported = isOpen && match[0].startsWith('>');
          isOpen = match[0].startsWith('<');
          if (closesReported) continue;
          yield {
            file,
            start: match.index,
            message: 'Found a merge conflict marker.',
            subject: `${match[0]} ${file.lineText(file.lineAt(match.index) + 1)}`,
            fix: 'Keep one side of the conflict and delete the marker lines.',
          };
        }
      }
    },
  };
}
