import type { Framework } from '../../core/config.ts';
import type { RequirementItem } from '../../trace/requirements/item.ts';
import { EMITTERS } from '../emit/frameworks.ts';
import { javaPackage } from '../emit/junit5.ts';
import type { Job } from '../job.ts';

const STYLES: Record<Framework, (folder: string) => string> = {
  node: () => 'node:test, in CommonJS',
  jest: () => 'Jest, in CommonJS',
  vitest: () => 'Vitest, as an ES module',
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

export function contractPrompt(
  name: string,
  given: readonly string[],
  items: readonly RequirementItem[],
): string {
  return `Complete the OpenAPI contract ${name} in this folder, from ${given.join(' and ')}. Edit the file in place.
Read nothing outside this folder: the contract must say what the specs mean, not what the code does.

- Each x-gap says what the draft lacks, and each x-guess what it assumed. Settle what the specs settle, and remove that mark. Leave the other marks.
- Give the schemas of requests and replies, with required fields, limits and formats, and every status that the specs name.
- Give a valid example for each value that has rules which its schema cannot state. Mark a unique field with x-unique: true.
- Give each operation its security: [] if it is public. List the roles that may call it in x-roles, where "owner" is the user who created the item.
- List in an operation's x-requirements the requirements that its success or one of its refusals shows in full.
- Put the accounts and rows that the specs say exist under x-seeds, as in: x-seeds: { accounts: [{ email: …, password: …, role: … }] }
- Remove no operation. Invent no endpoint, value or rule. Refer to no other file.

Requirements:
${items.map(({ reference, text }) => `- ${reference}: ${text}`).join('\n')}
`;
}
