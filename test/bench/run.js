// npm run bench -- [--corpus PATH] [--runs N] [--only PATTERN]: times whole processes and prints Markdown tables.
import { readdirSync } from 'node:fs';
import { cpus } from 'node:os';
import { join, resolve } from 'node:path';
import { parseArgs } from 'node:util';
import { manySpecs, openSpec } from './generate.js';
import { goalRows } from './goals.js';
import { growthRows } from './growth.js';
import { soakDaemon } from './long-lived.js';
import { alternate } from './measure.js';
import { peerRows } from './peers.js';
import { cleanUp, commandOf, installedMegabytes, repoOf, SPECGATE } from './repos.js';

const text = { type: 'string' };
const { values } = parseArgs({
  options: { corpus: text, runs: { ...text, default: '9' }, only: { ...text, default: '' } },
});
const wanted = new RegExp(values.only, 'i');
const markdown = values.corpus && join(resolve(process.env.INIT_CWD ?? '.', values.corpus), 'markdown');

function figure({ ms, megabytes }) {
  return `${Math.round(ms)} ms${megabytes ? `, ${Math.round(megabytes)} MB` : ''}`;
}

/** The ratio and the target. A row without a target is there for reference. */
function comparison({ timesFaster, timesSlower }, ours, other) {
  const ratio = timesFaster ? other.ms / ours.ms : ours.ms / other.ms;
  const missed = ratio < timesFaster || ratio > timesSlower ? ': **missed**' : '';
  if (timesFaster) return [`${ratio.toFixed(1)}× faster`, `${timesFaster}× faster${missed}`];
  return [`${ratio.toFixed(1)}× its time`, timesSlower ? `at most ${timesSlower}×${missed}` : ''];
}

async function printTable(title, allRows) {
  const rows = allRows.filter(({ name }) => wanted.test(`${title}: ${name}`));
  if (rows.length === 0) return;
  console.log(
    `\n### ${title}\n\n| Path | specgate | Beside | Its figure | Ratio | Target |\n|---|--:|---|--:|--:|---|`,
  );
  for (const row of rows) {
    const [ours, other] = await alternate(await row.subjects(), Number(values.runs));
    await cleanUp();
    console.log(
      `| ${[row.name, figure(ours), row.beside, figure(other), ...comparison(row, ours, other)].join(' | ')} |`,
    );
  }
}

/** No peer reads Kiro specs, so each repository stands beside its own cached run. */
function kiroRows() {
  const folders = readdirSync(markdown)
    .map((name) => join(markdown, name))
    .filter((folder) => readdirSync(folder).includes('.kiro'));
  const check = (...args) => {
    const repo = repoOf({});
    for (const [index, folder] of folders.entries()) repo.run('cp', ['-R', folder, `project-${index}`]);
    repo.run('chmod', ['-R', 'u+w', '.']);
    return commandOf(repo.record(), [...SPECGATE, 'check', ...args]);
  };
  return [
    {
      name: `\`check\`, ${folders.length} repositories as one, cached`,
      beside: 'nothing cached',
      subjects: () => [check(), check('--no-cache')],
    },
  ];
}

try {
  console.log(
    `Node ${process.versions.node}, ${cpus().length} cores of ${cpus()[0].model}; medians of ${values.runs} runs, and peak memory`,
  );
  if (markdown) {
    await printTable("OpenSpec's own repository", peerRows(join(markdown, 'Fission-AI__OpenSpec')));
    await printTable('Real Kiro specs', kiroRows());
  }
  await printTable(
    '100 generated OpenSpec specs',
    peerRows({ ...manySpecs(99, openSpec), ...openSpec(99, 29) }),
  );
  await printTable('Growth', growthRows());
  await printTable('Tests, proof and log', goalRows());
  if (wanted.test('Installed size')) console.log(`\nInstalled size: ${installedMegabytes().toFixed(1)} MB.`);
  if (wanted.test('Daemon at length') && process.platform === 'linux') {
    console.log(
      '\n### Daemon at length\n\n| Beside 1,000 specs | Saves | At the start, and after each fifth | Peak | Idle |\n|---|--:|---|--:|--:|',
    );
    for (const [otherCount, saveCount] of [
      [0, 2000],
      [50_000, 200],
    ]) {
      const { megabytes, peakMegabytes, idlePercent } = await soakDaemon(1000, otherCount, saveCount);
      await cleanUp();
      const [others, saves] = [otherCount, saveCount].map((count) => count.toLocaleString('en'));
      const memory = `${megabytes.map(Math.round).join(', ')} MB | ${Math.round(peakMegabytes)} MB`;
      console.log(`| ${others} other files | ${saves} | ${memory} | ${idlePercent.toFixed(1)}% of a core |`);
    }
  }
} finally {
  await cleanUp();
}
