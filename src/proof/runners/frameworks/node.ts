import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { textOf } from '../project.ts';
import { jsonLines, type TestResult } from '../read/json.ts';
import { type Runner, templateFile, textIfWritten } from '../runner.ts';
import { packageFile } from './javascript.ts';

const TAKES_GLOBS = Number.parseInt(process.versions.node, 10) >= 21;
const COMMENT = /\/\*[\s\S]*?\*\/|(?<!:)\/\/.*/g;
const CHECK = /(?<!console\.)\b(?:assert[.\w]*|expect|\w*[eE]qual|ok)\(|\bthrow\b/;

/** Braces are expanded even inside brackets, so they become wildcards. */
function asPattern(file: string): string {
  return TAKES_GLOBS ? file.replace(/[[*?(]/g, '[$&]').replace(/[{}]/g, '?') : file;
}

/** A script that checks things without a framework is one test. Node also counts an empty file as one. */
function isPlainTest(source: string): boolean {
  const code = source.replace(COMMENT, '');
  return !code.includes('node:test') && CHECK.test(code);
}

export const nodeTest: Runner = async (batch) => {
  const { files, targets, scratch } = batch;
  const report = join(scratch, 'results.jsonl');
  const needsLoader = targets.some(({ path }) => /\.[cm]?tsx?$/.test(path)) && packageFile(batch, 'tsx', '');
  const plainTests = new Set<string>();
  for (const { path, file } of targets) if (isPlainTest(await textOf(files, path))) plainTests.add(file);
  return {
    commands: [
      [
        process.execPath,
        ...(needsLoader ? ['--import', 'tsx'] : []),
        '--test',
        `--test-reporter=${pathToFileURL(templateFile('verify', 'node-reporter.mjs'))}`,
        `--test-reporter-destination=${report}`,
        ...targets.map(({ file }) => asPattern(file)),
      ],
    ],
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
