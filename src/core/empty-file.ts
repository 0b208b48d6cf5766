import { nameOf } from './paths.ts';
import type { ExampleFiles, Problem, Rule } from './rule.ts';
import type { TextFile } from './text-file.ts';

interface Options<Model> {
  format: string;
  /** A spec's files. An empty one is an error if it is `essential`, and else a warning. */
  files(model: Model): { essential: readonly (TextFile | undefined)[]; all?: readonly TextFile[] };
  /** A valid spec. The bad example is made by emptying its first file. */
  example: ExampleFiles;
}

/** Whether the file is there and holds nothing but white space. */
export function isEmptyFile(file: TextFile | undefined): boolean {
  return file !== undefined && !/\S/.test(file.text);
}

/** Adds the rule on empty files. The other rules then say nothing about an essential file that is empty. */
export function withEmptyFileRule<Model>(
  rules: readonly Rule<Model>[],
  { format, files, example }: Options<Model>,
): Rule<Model>[] {
  const emptyFile: Rule<Model> = {
    id: `${format}/empty-file`,
    level: 'error',
    summary: 'No file of a spec is empty or only white space.',
    reason:
      'An empty file is most often a write that failed, and leaves nothing to check. For a side file, such as the tasks, most profiles only warn.',
    examples: { bad: { ...example, [Object.keys(example)[0] ?? '']: '\n' }, good: example },
    check(model) {
      const { essential, all = essential } = files(model);
      return all
        .filter((file) => file !== undefined)
        .filter(isEmptyFile)
        .map(
          (file): Problem => ({
            file,
            start: 0,
            message: `Found that ${nameOf(file.path)} is empty, so nothing in it is checked.`,
            subject: 'empty',
            fix: 'Restore its text from git, write it, or delete the file.',
            certainty: essential.includes(file) ? undefined : 'doubtful',
          }),
        );
    },
  };
  const quietened = rules.map((rule) => ({
    ...rule,
    check(model: Model) {
      const empty = files(model).essential.filter(isEmptyFile);
      return [...rule.check(model)].filter(({ file }) => !empty.includes(file));
    },
  }));
  return [emptyFile, ...quietened];
}
