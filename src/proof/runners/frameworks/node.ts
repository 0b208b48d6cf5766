import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { dependenciesOf, manifestOf, textOf } from '../project.ts';
import { jsonLines, type TestResult } from '../read/json.ts';
import { isPlainTest } from '../read/plain-test.ts';
import { type Runner, templateFile, textIfWritten } from '../runner.ts';
import { notInstalled, packageFile, scriptSettings } from './javascript.ts';

const TAKES_GLOBS = Number.parseInt(process.versions.node, 10) >= 21;
const OPTIONS = {
  valued: ['--test-concurrency', '--test-timeout', '--test-global-setup'],
  switches: /^--test-force-exit$/,
};
const READS_TYPESCRIPT = /\btsx\b|ts-node|swc|esbuild|babel|loader|-types\b/;

/** Braces are expanded even inside brackets, so they become wildcards. */
function asPattern(file: string): string {
  return TAKES_GLOBS ? file.replace(/[[*?(]/g, '[$&]').replace(/[{}]/g, '?') : file;
}

export const nodeTest: Runner = async (batch) => {
  const { files, folder, targets, scratch } = batch;
  const { node, options, env } = await scriptSettings(batch, '--test', OPTIONS);
  const hasTypeScript = targets.some(({ path }) => /\.(?:[cm]?tsx?|jsx)$/.test(path));
  if (hasTypeScript && !READS_TYPESCRIPT.test(`${node.slice(1).join(' ')} ${env.NODE_OPTIONS}`)) {
    const stripsTypes = 'typescript' in process.features && process.features.typescript;
    if (packageFile(batch, 'tsx', '')) node.push('--import', 'tsx');
    else if (!stripsTypes || dependenciesOf(await manifestOf(files, folder)).includes('tsx'))
      return notInstalled(batch, 'tsx');
  }
  const plainTests = new Set<string>();
  for (const { path, file } of targets) if (isPlainTest(await textOf(files, path))) plainTests.add(file);
  const report = join(scratch, 'results.jsonl');
  const reporter = [
    `--test-reporter=${pathToFileURL(templateFile('verify', 'node-reporter.mjs'))}`,
    `--test-reporter-destination=${report}`,
  ];
  return {
    commands: [[...node, '--test', ...options, ...reporter, ...targets.map(({ file }) => asPattern(file))]],
    env,
    // A test that a helper module declares is reported under that module.
    owns: ({ file }, { suite }) => suite === file || targets.length === 1,
    read() {
      const events = jsonLines(textIfWritten(report));
      const logOf = (file: string): string =>
        events.map(({ log = '', suite }) => (suite === file ? log : '')).join('');
      const results = (events.filter(({ outcome }) => outcome) as TestResult[]).flatMap((result) => {
        if (result.name !== result.suite) return [result];
        if (result.outcome === 'failed')
          return [{ ...result, message: logOf(result.suite) || result.message }];
        return plainTests.has(result.suite) ? [result] : [];
      });
      return { results, isComplete: true };
    },
  };
};
