import { join } from 'node:path';
import { FRAMEWORKS, type VerifySettings } from '../../../core/config.ts';
import { CannotCheck } from '../../../core/errors.ts';
import { printable } from '../../../core/escape.ts';
import { resolveWithin } from '../../../core/paths.ts';
import { quote } from '../../../core/words.ts';
import { Checker } from '../../../engine/checker.ts';
import { loadSettings } from '../../../engine/settings.ts';
import { openWorkspace, requireRepositoryPath, type Workspace } from '../../../engine/workspace.ts';
import { interruptible } from '../../../process/group.ts';
import { workingTree } from '../../../snapshot/working-tree.ts';
import { tell } from '../../../terminal/output.ts';
import { readRequirements } from '../../../trace/requirements/read.ts';
import { detectFramework, EMITTERS } from '../../../verify/emit/frameworks.ts';
import { currentFiles, type Job } from '../../../verify/job.ts';
import { ROUND_VARIABLE } from '../../../verify/repair/repair.ts';
import { checkBaseUrl } from '../../../verify/run/application.ts';
import { PRIORITIES } from '../../../verify/run/diagnose.ts';
import { runnerScript } from '../../../verify/run/runners.ts';
import { type Command, defineCommand, type Values } from '../command.ts';

const options = {
  feature: {
    description: "Run a feature's tests, and compare with what the list claims",
    value: 'ID',
    multiple: true,
  },
  passing: { description: 'Run the tests of every feature that is marked as done' },
  specs: { description: 'Read requirements here, not from every spec', value: 'PATH', multiple: true },
  tech: { description: "The design or OpenAPI file, in place of each spec's design.md", value: 'FILE' },
  framework: {
    description: 'The test framework, if not the detected one',
    value: 'NAME',
    choices: FRAMEWORKS,
  },
  output: { description: 'The folder for the tests', value: 'DIR' },
  'base-url': { description: 'Test the application that runs here, and start none', value: 'URL' },
  'allow-remote': { description: 'Allow an address that is not loopback. The tests write data' },
  header: {
    description: 'A header that shows who calls, or that every request needs',
    value: 'HEADER',
    multiple: true,
  },
  draft: { description: 'Write the OpenAPI contract beside each Markdown design, and stop' },
  'no-exec': { description: 'Write the tests, but do not run them' },
  'no-author': { description: 'Do not run the author command' },
  'no-repair': { description: 'Do not run the repair command' },
  'max-repairs': { description: 'The most rounds of repair', value: 'N', choices: ['0', '1', '2', '3'] },
  'fail-on': {
    description: 'The lowest severity that fails, by default P4',
    value: 'LEVEL',
    choices: PRIORITIES,
  },
  format: { description: 'What to print', value: 'FORMAT', choices: ['text', 'json', 'junit', 'github'] },
} as const;

/** The config's settings under the flags. */
async function resolveSettings(
  workspace: Workspace,
  values: Values<typeof options>,
): Promise<VerifySettings> {
  const { verify } = (await loadSettings(await workingTree(workspace), workspace.cache)).config;
  const inside = (path: string): string => requireRepositoryPath(workspace.root, path);
  const pathOf = (flag?: string, configured?: string): string | undefined =>
    flag === undefined ? configured && resolveWithin('', configured) : inside(flag);
  const baseUrl = values['base-url'] ?? verify.baseUrl;
  const isInRepair = process.env[ROUND_VARIABLE] !== undefined;
  return {
    ...verify,
    specs: values.specs?.map(inside) ?? verify.specs.map((path) => resolveWithin('', path) ?? path),
    tech: pathOf(values.tech, verify.tech),
    output: pathOf(values.output, verify.output),
    framework: values.framework ?? verify.framework,
    baseUrl:
      baseUrl === undefined || values['no-exec']
        ? undefined
        : checkBaseUrl(baseUrl, values['allow-remote'] ?? false),
    start: values['base-url'] === undefined ? verify.start : undefined,
    author: values['no-author'] || isInRepair ? undefined : verify.author,
    repair: values['no-repair'] || isInRepair ? undefined : verify.repair,
    maxRepairs: Number(values['max-repairs'] ?? verify.maxRepairs),
  };
}

async function openJob(values: Values<typeof options>, signal: AbortSignal): Promise<Job> {
  const workspace = await openWorkspace(process.cwd());
  const settings = await resolveSettings(workspace, values);
  const files = await currentFiles(workspace, settings);
  const sources = await readRequirements(await Checker.open(files, workspace.cache), settings.specs);
  const specFile = sources[0]?.file ?? (settings.specs.length === 0 ? settings.tech : undefined);
  if (specFile === undefined)
    throw new CannotCheck('Found no requirements. Name their folder with --specs PATH.');
  let framework = settings.framework ?? (await detectFramework(files, specFile));
  const output = settings.output ?? EMITTERS[framework].defaultFolder;
  if (!['folder', 'absent'].includes(await files.kind(output)) || /(?:^|\/)\.git(?:\/|$)/.test(output)) {
    throw new CannotCheck(`${quote(output)} is not a folder of this project. Name one with --output DIR.`);
  }
  const willRun = !values['no-exec'] && !values.draft && settings.runner === undefined;
  if (
    willRun &&
    !settings.framework &&
    (framework === 'jest' || framework === 'vitest') &&
    !runnerScript(framework, join(workspace.root, output))
  ) {
    tell(`${framework} is not installed in this project, so the tests are written for node:test.`);
    framework = 'node';
  }
  return {
    workspace,
    settings: { ...settings, framework, output },
    sources,
    headers: values.header ?? [],
    allowsRemote: values['allow-remote'] ?? false,
    signal,
    tell: (text) => tell(text.split('\n').map(printable).join('\n')),
  };
}

export const command: Command = defineCommand({
  details:
    'With --passing or --feature, it runs the tests that stand behind features. Otherwise it\ngenerates tests from the requirements and the design, starts the application, runs them and reports violations.\nIt runs the commands under "verify" in the config.',
  options,
  examples: [
    'specgate verify',
    'specgate verify --draft',
    'specgate verify --passing',
    'specgate verify --feature auth-login --feature orders',
    'specgate verify --base-url http://127.0.0.1:3000 --no-repair',
    'specgate verify --specs requirements --tech DESIGN.md --framework junit5 --no-exec',
  ],
  run: (values) =>
    interruptible(async (signal) => {
      const { feature: names = [], passing = false, format } = values;
      if (names.length > 0 || passing)
        return (await import('../verify-claims.ts')).verifyClaims({ names, passing, format }, signal);
      if (format === 'junit' || format === 'github')
        throw new CannotCheck(`--format ${format} needs --passing or --feature.`);
      return (await import('../verify-application.ts')).verifyApplication(
        await openJob(values, signal),
        values,
      );
    }),
});
