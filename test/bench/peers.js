// Our paths beside the peers', on an OpenSpec repository.
import { statSync } from 'node:fs';
import { featureList } from './generate.js';
import { keystrokesIn, savesTo } from './long-lived.js';
import {
  commandOf,
  commitOf,
  edit,
  emptyCache,
  OPENSPEC,
  repoOf,
  SPECGATE,
  withHusky,
  withPeerHook,
  withPlainHooks,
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

export function peerRows(content) {
  const { file, id } = typicalSpec(repoOf(content));
  const editSpec = (repo) => edit(repo, file);
  const editSource = (repo) => edit(repo, 'src/app.js');
  const peerCommit = (change) => commitOf(withPeerHook(content, id), change);
  const validate = (...args) => commandOf(repoOf(content), [...OPENSPEC, 'validate', ...args]);
  const validateOne = () => validate(id, '--type', 'spec');
  const flips =
    (passing = 0) =>
    (repo) =>
      repo.write(featureList(250, ++passing));
  const onlyCommitting = (name, path) => ({
    name: `Commit of only ${name}`,
    beside: 'husky + lint-staged',
    timesFaster: 5,
    subjects: () => [
      commitOf(withSpecgate(content), (repo) => edit(repo, path)),
      peerCommit((repo) => edit(repo, path)),
    ],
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
      beside: 'husky + lint-staged + `openspec validate <id>`',
      timesFaster: 3,
      subjects: () => [
        commitOf(withSpecgate(content), (repo) => [emptyCache(repo), editSpec(repo)]),
        peerCommit(editSpec),
      ],
    },
    {
      name: 'The same, after the daemon saw the save',
      beside: 'the same',
      timesFaster: 5,
      async subjects() {
        const repo = withSpecgate(content);
        return [commitOf(repo, (await savesTo(repo, file)).time), peerCommit(editSpec)];
      },
    },
    onlyCommitting('a source file', 'src/app.js'),
    onlyCommitting('a README', 'README.md'),
    {
      ...onlyCommitting('a source file', 'src/app.js'),
      beside: 'a husky hook that does nothing',
      timesFaster: undefined,
      subjects: () =>
        [withSpecgate(content), withHusky(content, ':')].map((repo) => commitOf(repo, editSource)),
    },
    {
      ...onlyCommitting('a source file, under plain git hooks', 'src/app.js'),
      subjects: () => [commitOf(withPlainHooks(content), editSource), peerCommit(editSource)],
    },
    {
      name: 'Commit of a `passes` flip in 250 features',
      beside: 'a husky hook of `node -e 0`',
      timesSlower: 2.5,
      subjects: () => [
        commitOf(withSpecgate(featureList(250)), flips()),
        commitOf(withHusky(featureList(250), 'node -e 0'), flips()),
      ],
    },
    wholeTree('cached', 'check', 6),
    wholeTree('cached', 'status', 6),
    wholeTree('nothing cached', 'check', 2, emptyCache),
    {
      name: 'Save to verdict in the daemon',
      beside: '`openspec validate <id>`',
      timesFaster: 5,
      subjects: async () => [await savesTo(repoOf(content), file), validateOne()],
    },
    {
      name: 'Keystroke to diagnostics',
      beside: 'the same',
      timesFaster: 5,
      subjects: async () => [await keystrokesIn(repoOf(content), file), validateOne()],
    },
  ];
}
