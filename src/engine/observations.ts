import { digest } from '../core/digest.ts';
import { UnreadableFile } from '../core/errors.ts';
import { ancestorsOf, fitting } from '../core/paths.ts';
import type { Snapshot } from '../core/snapshot.ts';

type Question = keyof Snapshot;

/** One thing that a verdict looked at, and a digest of what it saw. */
export type Observation = [question: Question, path: string, answer: string];

/** A snapshot that notes what it is asked. Snapshots never change an answer, so asking again later is safe. */
export function recording(files: Snapshot): { files: Snapshot; observations(): Promise<Observation[]> } {
  const asked = new Map<string, [Question, string]>();
  const note = (question: Question, path: string): string => {
    asked.set(`${question} ${path}`, [question, path]);
    return path;
  };
  return {
    files: {
      read: (path) => files.read(note('read', path)),
      kind: (path) => files.kind(note('kind', path)),
      list: (folder) => files.list(note('list', folder)),
      matching: (pattern) => files.matching(note('matching', pattern)),
      listWithIgnored: (folder) => files.listWithIgnored(note('listWithIgnored', folder)),
    },
    observations: () =>
      Promise.all(
        [...asked.values()].map(
          async ([question, path]): Promise<Observation> => [
            question,
            path,
            await answer(files, question, path),
          ],
        ),
      ),
  };
}

export async function stillHold(observations: readonly Observation[], files: Snapshot): Promise<boolean> {
  const answers = await Promise.all(observations.map(([question, path]) => answer(files, question, path)));
  return observations.every(([, , seen], index) => seen === answers[index]);
}

/** Gives a test of whether changes at these paths, files or folders, could alter one of a verdict's answers. */
export function concernedBy(paths: readonly string[]): (observations: readonly Observation[]) => boolean {
  const changed = new Set(paths);
  const holders = new Set(paths.flatMap(ancestorsOf));
  return (observations) =>
    observations.some(
      ([question, path]) =>
        changed.has(path) ||
        holders.has(path) ||
        ancestorsOf(path).some((folder) => changed.has(folder)) ||
        (question === 'matching' && paths.some(fitting(path))),
    );
}

async function answer(files: Snapshot, question: Question, path: string): Promise<string> {
  try {
    if (question === 'kind') return await files.kind(path);
    if (question !== 'read') return digest(files[question](path).join('\0'));
    // Text rather than a blob id, so that a CRLF checkout and its LF blob share one verdict.
    const file = await files.read(path);
    return file ? digest(file.text) : 'absent';
  } catch (error) {
    if (error instanceof UnreadableFile) return `refused: ${error.message} ${digest(error.start ?? '')}`;
    throw error;
  }
}
