import type { Repository } from './repository.ts';

/** The outermost folders that an ignore pattern names and that hold no tracked file. */
export async function listIgnoredFolders(repository: Repository): Promise<string[]> {
  const args = ['ls-files', '-z', '--others', '--ignored', '--exclude-standard', '--directory'];
  const folders = (await repository.fields(args)).filter((path) => path.endsWith('/'));
  // The list also has folders that merely hold nothing but ignored files, such as a new spec's swap file.
  // `./` keeps a leading colon from being read as pathspec magic.
  const input = folders.map((folder) => `./${folder.slice(0, -1)}\0`).join('');
  const ignored = await repository.fields(['check-ignore', '-z', '--stdin'], { input, okExitCodes: [1] });
  return ignored.map((path) => path.slice(2));
}
