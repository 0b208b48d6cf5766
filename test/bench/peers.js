// Our paths beside the peers', on an OpenSpec repository.
import { statSync } from 'node:fs';
import { featureList } from './generate.js';
import { keystrokesIn, savesTo } from './long-lived.js';
import {
  agentHookOf,
  bareNode,
  commandOf,
  commitOf,
  edit,
  emptyCache,
  OPENSPEC,
  repoOf,
  SPECGATE,
  withLefthook,
  withLintStaged,
  withSpecgate,
} from './repos.js';

/** The passing spec nearest to 16 KB. */
function typicalSpec(repo) {
  const paths = repo
    .check()
    .specs.filter(({ ok, path }) => ok && /^openspec\/specs\/[^/]+$/.test(path))
    .map(({ path }) => path);
  const distance = (path) => Math.abs(statSync(repo.path(`${path}/spec.md`)).size - 16_000);
  const folder = paths.sort((left, right) => distance(left) - distance(right))[0];
  return { file: `${folder}/spec.md`, id: folder.split('/').at(-1) };
}

const purposeAt = (turn) => (turn % 2 === 0 ? `## Purpose${' '.repeat(turn)}` : `## Purpos${turn}`);

/** A flip may cost its tests, and five bare starts of Node. */
function flipRow(which, runsTests) {
  let passing = 0;
  const flip = (repo) => [repo.write(featureList(250, ++passing)), runsTests && edit(repo, 'src/app.js')];
  return {
    name: `Commit of a flip in 250 features, ${which}`,
    beside: `${runsTests ? 'its tests and ' : ''}5 bare starts of Node`,
    timesSlower: 1,
    subjects() {
      const repo = withSpecgate(featureList(250));
      const [tests, bare] = [
        commandOf(repo, [process.execPath, '--test', 'tests/ledger.test.js']),
        bareNode(repo),
      ];
      const time = async () => (runsTests ? await tests.time() : 0) + 5 * (await bare.time());
      return [commitOf(repo, flip), { time }];
    },
  };
}

/** Calls that touch no spec, list or test, while a source file has uncommitted changes. */
function agentRows(content) {
  const tools = {
    'a command': () => ['Bash', { command: 'ls src' }],
    'an edit': (repo) => ['Write', { file_path: repo.path('src/app.js'), content: '// new\n' }],
  };
  return Object.entries(tools).flatMap(([what, callOf]) =>
    Object.entries({ before: 'PreToolUse', after: 'PostToolUse' }).map(([when, event]) => ({
      name: `Agent hook ${when} ${what} that touches nothing of ours`,
      beside: 'a bare start of Node',
      timesSlower: 2.2,
      subjects() {
        const repo = withSpecgate(content);
        edit(repo, 'src/app.js');
        return [agentHookOf(repo, event, ...callOf(repo)), bareNode(repo)];
      },
    })),
  );
}

export function peerRows(content) {
  const { file, id } = typicalSpec(repoOf(content));
  const editSpec = (repo) => edit(repo, file);
  const editSource = (repo) => edit(repo, 'src/app.js');
  const peerCommit = (change) => commitOf(withLefthook(content, id), change);
  const editUncached = (repo) => [emptyCache(repo), editSpec(repo)];
  const validate = (...args) => commandOf(repoOf(content), [...OPENSPEC, 'validate', ...args]);
  const validateOne = () => validate(id, '--type', 'spec');
  const onlyCommitting = (name, path) => ({
    name: `Commit of only ${name}`,
    beside: 'lefthook',
    timesFaster: 1.3,
    subjects: () => [
      commitOf(withSpecgate(content), (repo) => edit(repo, path)),
      peerCommit((repo) => edit(repo, path)),
    ],
  });
  const underHusky = (name, beside, change) => ({
    name: `Under husky: ${name}`,
    beside,
    timesFaster: 2,
    subjects: () =>
      [withSpecgate(content, '--husky'), withLintStaged(content, id)].map((repo) => commitOf(repo, change)),
  });
  const wholeTree = (name, command, timesFaster, prepare) => ({
    name: `\`${command}\`, whole tree, ${name}`,
    beside: '`openspec validate --all`',
    timesFaster,
    subjects: () => [commandOf(withSpecgate(content), [...SPECGATE, command], prepare), validate('--all')],
  });

  return [
    {
      name: 'Commit of one spec, nothing cached',
      beside: 'lefthook + `openspec validate <id>`',
      timesFaster: 4,
      subjects: () => [commitOf(withSpecgate(content), editUncached), peerCommit(editSpec)],
    },
    {
      name: 'The same, after the daemon saw the save',
      beside: 'the same',
      timesFaster: 10,
      async subjects() {
        const repo = withSpecgate(content);
        return [commitOf(repo, (await savesTo(repo, editSpec)).time), peerCommit(editSpec)];
      },
    },
    onlyCommitting('a source file', 'src/app.js'),
    onlyCommitting('a README', 'README.md'),
    underHusky('one spec, nothing cached', 'lint-staged + `openspec validate <id>`', editUncached),
    underHusky('only a source file', 'lint-staged', editSource),
    flipRow('with new code, so that its tests run', true),
    flipRow('whose success is remembered', false),
    wholeTree('cached', 'check', 6),
    wholeTree('cached', 'status', 7),
    wholeTree('nothing cached', 'check', 2, emptyCache),
    ...agentRows(content),
    {
      name: 'Save to verdict in the daemon',
      beside: '`openspec validate <id>`',
      timesFaster: 5,
      subjects: async () => [await savesTo(repoOf(content), editSpec), validateOne()],
    },
    {
      name: 'Keystroke to diagnostics',
      beside: 'the same',
      timesFaster: 5,
      subjects: async () => [await keystrokesIn(repoOf(content), file, purposeAt), validateOne()],
    },
  ];
}
