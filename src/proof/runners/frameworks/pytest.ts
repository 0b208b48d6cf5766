import { delimiter, dirname, join, relative } from 'node:path';
import { findOnPath } from '../../../process/environment.ts';
import { LACKS_PYTEST, pytestInstallCommand } from '../missing-packages.ts';
import { installedAt, nearestWith } from '../project.ts';
import { jsonLines, type TestResult } from '../read/json.ts';
import {
  type Batch,
  type Runner,
  type Target,
  templateFile,
  textIfWritten,
  withoutOtherFiles,
} from '../runner.ts';

const [SOME_FAILED, NONE_COLLECTED] = [1, 5];

/** The project's own environment comes before whatever is on PATH. */
async function findPytest({ root, files, folder }: Batch): Promise<string[]> {
  const local = ['.venv/bin/pytest', 'venv/bin/pytest', '.venv/Scripts/pytest.exe']
    .map((path) => installedAt(root, folder, path))
    .find(Boolean);
  if (local) return [local];
  if (findOnPath('poetry') && (await nearestWith(files, folder, 'poetry.lock')) !== undefined)
    return ['poetry', 'run', 'pytest'];
  return !findOnPath('pytest') && findOnPath('python3') ? ['python3', '-m', 'pytest'] : ['pytest'];
}

function owns({ file, selector }: Target, { suite, name }: TestResult): boolean {
  const id = `::${name}`;
  const isSelected =
    selector === '' || id === selector || id.startsWith(`${selector}::`) || id.startsWith(`${selector}[`);
  return suite === file && (name === suite || isSelected);
}

export const pytest: Runner = async (batch) => {
  const { targets, scratch, cwd } = batch;
  const program = await findPytest(batch);
  const fix = await pytestInstallCommand(batch.files, batch.folder);
  const report = join(scratch, 'results.jsonl');
  const pathOf = ({ file }: Target): string => `./${relative(cwd, file)}`;
  const hasBracket = (target: Target): boolean => pathOf(target).includes('[');
  const entries = targets.map((each) =>
    hasBracket(each) ? dirname(`${pathOf(each).split('[')[0]}_`) : pathOf(each) + each.selector,
  );
  const ours = [
    '-q',
    '-p',
    'specgate_pytest',
    '-o',
    `cache_dir=${join(scratch, 'cache')}`,
    `--junitxml=${join(scratch, 'unused.xml')}`,
    '--maxfail=0',
    '--continue-on-collection-errors',
  ];
  return {
    commands: [[...program, ...ours, ...new Set(entries)]],
    env: {
      PYTHONPATH: [process.env.PYTHONPATH, templateFile('runners')].filter(Boolean).join(delimiter),
      TEST_RESULTS_FILE: report,
      TEST_BRACKETED_FILES: targets.some(hasBracket)
        ? JSON.stringify(targets.map(({ file }) => file))
        : undefined,
    },
    fix,
    byproducts: ['.coverage', '.hypothesis', '.benchmarks'].map((name) => join(cwd, name)),
    owns,
    read({ exitCode, output }) {
      const events = jsonLines(textIfWritten(report));
      const results = events.filter(({ outcome }) => outcome) as TestResult[];
      if (events.length === 0 && LACKS_PYTEST.test(output))
        return { results, isComplete: false, missing: { detail: 'pytest is not installed.', fix } };
      const hasEnded = events.some(({ isComplete }) => isComplete);
      const findings = targets.some(hasBracket)
        ? withoutOtherFiles(targets, results)
        : { results, isExcused: false };
      return {
        ...findings,
        isComplete: hasEnded && exitCode === SOME_FAILED,
        isExcused: findings.isExcused || exitCode === NONE_COLLECTED,
      };
    },
  };
};
