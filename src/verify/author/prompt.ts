import type { Framework } from '../../core/config.ts';
import type { RequirementItem } from '../../trace/requirements/item.ts';
import { EMITTERS } from '../emit/frameworks.ts';
import { javaPackage } from '../emit/junit5.ts';
import type { Job } from '../job.ts';

const STYLES: Record<Framework, (folder: string) => string> = {
  node: () => 'node:test, in CommonJS',
  jest: () => 'Jest, in CommonJS',
  pytest: () => 'pytest',
  go: () => "Go's testing package, in the package specgate, with a prefix of your own on each helper's name",
  junit5: (folder) =>
    `JUnit 5, in ${javaPackage(folder) ? `the package ${javaPackage(folder)}` : 'the default package'}`,
  xunit: () => 'xUnit, in the namespace Specgate',
};

export function authorPrompt(
  job: Job,
  items: readonly RequirementItem[],
  given: string[],
  taken: string[],
): string {
  const { framework, output } = job.settings;
  const { comment, fileName } = EMITTERS[framework];
  return `Write black-box tests for the requirements listed below, from ${given.join(' and ')} in this folder.
Read nothing outside this folder: the tests must say what the specs mean, not what the code does.

- Use ${STYLES[framework](output)}, and only the standard library besides.
- Write the files directly into this folder, with names such as ${fileName('ExportIntegrationTest')} or ${fileName('EndToEndExportFlowTest')}.
- These names are taken: ${taken.join(', ') || 'none'}.
- A server's address is in the environment variable SPECGATE_BASE_URL. Contact no other host, and follow no redirect.
- Run a command-line program from the folder in the environment variable SPECGATE_PROJECT.
- Each test makes its own data, depends on no other test, and checks values and side effects.
- Invent no value and no expectation. Leave out a requirement that the specs do not say enough to test.
- Put these two lines above each test:
  ${comment} Requirements covered: ${items[0]?.reference}
  ${comment} Exercises: what the test does

Requirements:
${items.map(({ reference, text }) => `- ${reference}: ${text}`).join('\n')}
`;
}
