// Runs the built command on a copy of each corpus repository, and counts what it says.
import { cpSync, existsSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { groupBy } from '../../src/core/collections.ts';
import { Scratch } from '../../test/support/repo.js';

export function checkRepositories(corpus) {
  const repositories = ['markdown', 'feature-lists', 'rune']
    .filter((group) => existsSync(join(corpus, group)))
    .flatMap((group) =>
      readdirSync(join(corpus, group)).map((name) => ({ name, folder: join(corpus, group, name) })),
    );
  return repositories.map(({ name, folder }) => {
    const copy = new Scratch();
    try {
      cpSync(folder, copy.root, { recursive: true });
      copy.run('chmod', ['-R', 'u+w', '.']);
      copy.git('init', '--quiet');
      const { status, stdout, stderr } = copy.specgate(['check', '--no-cache', '--format', 'json']);
      return status === 0 || status === 1
        ? { name, specs: JSON.parse(stdout).specs }
        : { name, specs: [], crash: stderr };
    } finally {
      copy.remove();
    }
  });
}

export function summarise(results) {
  const specs = results.flatMap((result) => result.specs);
  return [...groupBy(specs, (spec) => `${spec.format} (${spec.profile})`)].map(([format, own]) => {
    const count = (severity) =>
      own.flatMap((spec) => spec.findings).filter((finding) => finding.severity === severity).length;
    return {
      format,
      specs: own.length,
      failing: own.filter((spec) => !spec.ok).length,
      errors: count('error'),
      warnings: count('warning'),
    };
  });
}
