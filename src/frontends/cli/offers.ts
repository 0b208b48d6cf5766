import { join } from 'node:path';
import { baselineEntries, baselineText } from '../../config/baseline.ts';
import { groupBy } from '../../core/collections.ts';
import { BASELINE_FILE, CONFIG_FILE } from '../../core/config.ts';
import { printable } from '../../core/escape.ts';
import { countSeverity, faultKey, type Verdict } from '../../core/finding.ts';
import { folderOf } from '../../core/paths.ts';
import { plural, quote } from '../../core/words.ts';
import { Checker, type Outcome, verdictsOf } from '../../engine/checker.ts';
import type { Workspace } from '../../engine/workspace.ts';
import { pathEntries } from '../../formats/features/read/model.ts';
import type { Repository } from '../../git/repository.ts';
import { askPerson } from '../../guard/approval/ask.ts';
import { approveWritten, pendingGuard } from '../../guard/judge/pending.ts';
import { findBookkeeping } from '../../install/bookkeeping.ts';
import { readIfThere, write } from '../../install/edits.ts';
import { JsonFile } from '../../install/json-file.ts';
import { findKiroStyle } from '../../install/kiro-style.ts';
import { interruptible } from '../../process/group.ts';
import { runDetails } from '../../proof/findings.ts';
import { inventoryOf, readLists } from '../../proof/inventory.ts';
import { likelyTestCommand } from '../../proof/runners/likely-command.ts';
import { runTestCommand } from '../../proof/runners/project-command.ts';
import { commitTree } from '../../snapshot/git-tree.ts';
import { workingTree } from '../../snapshot/working-tree.ts';
import { print } from '../../terminal/output.ts';
import { showRunning } from '../../terminal/progress.ts';
import { noteLinks } from '../git-hook/shortcut.ts';

interface Offer {
  reason: string;
  /** Something to do first, where a person can be asked. */
  trial?(): Promise<void>;
  question: string;
  /** How to get the same later. */
  otherwise: string;
  file: string;
  text(): string;
}

interface Survey {
  checker: Checker;
  outcomes: Outcome[];
}

/** Reports what is here, and offers what would let a team switch the hooks on today. */
export async function reportAndOffer(
  workspace: Workspace,
  repository: Repository,
  mayAsk: boolean,
): Promise<void> {
  let found = await survey(workspace);
  print(`\n${summary(verdictsOf(found.outcomes))}`);
  const head = await repository.commitId('HEAD');
  if (head) await noteLinks(repository, [await commitTree(repository, head)], found.checker.config);
  // A yes here must not also approve an earlier edit of the same file, which nobody was shown.
  const { changes } = await pendingGuard(workspace, found.checker.files);
  const unseen = changes.filter((change) => change.standing === 'unapproved').map((change) => change.path);

  // The profile comes first, since it decides what is left for the baseline.
  for (const makeOffer of [profileOffer, fieldsOffer, testCommandOffer, baselineOffer]) {
    const offer = await makeOffer(found, repository);
    if (!offer) continue;
    print(`\n${offer.reason}`);
    if (mayAsk) await offer.trial?.();
    if (!mayAsk || (await askPerson(offer.question)) !== 'yes') {
      print(`  ${offer.otherwise}`);
      continue;
    }
    for (const step of write(join(repository.root, offer.file), offer.text())) step.apply();
    const isApproved = !unseen.includes(offer.file);
    if (isApproved) await approveWritten(workspace, [offer.file]);
    print(
      `Wrote ${offer.file}${isApproved ? ', approved for the next commit.' : '. Its earlier edits still need approval.'}`,
    );
    found = await survey(workspace);
  }
}

async function survey(workspace: Workspace): Promise<Survey> {
  const checker = await Checker.open(await workingTree(workspace), workspace.cache);
  return { checker, outcomes: (await checker.checkAll(checker.discover())).filter((each) => each.verdict) };
}

function errorCount(verdicts: readonly Verdict[]): number {
  return countSeverity(
    verdicts.flatMap((verdict) => verdict.findings),
    'error',
  );
}

function summary(verdicts: readonly Verdict[]): string {
  if (verdicts.length === 0) return 'Found no specs yet. "specgate new" starts one.';
  const lines = [...groupBy(verdicts, (verdict) => verdict.format)].map(([format, own]) => {
    const failing = own.filter((verdict) => !verdict.ok).length;
    return `  ${format}: ${plural(own.length, 'spec')}, ${plural(errorCount(own), 'error')}${failing > 0 ? ` in ${failing} of them` : ''}`;
  });
  return [`Found ${plural(verdicts.length, 'spec')}:`, ...lines].join('\n');
}

function configOffer(
  { root }: Repository,
  path: string[],
  value: unknown,
): Pick<Offer, 'file' | 'text' | 'otherwise'> {
  const setting = path.reduceRight((inner, key) => ({ [key]: inner }), value);
  return {
    file: CONFIG_FILE,
    otherwise: `To use it, put this into ${CONFIG_FILE}: ${printable(JSON.stringify(setting))}`,
    text() {
      const config = new JsonFile(CONFIG_FILE, readIfThere(join(root, CONFIG_FILE)));
      const present = config.get(...path);
      config.set(path, Array.isArray(present) ? present.concat(value) : value);
      return config.text;
    },
  };
}

async function profileOffer(
  { checker, outcomes }: Survey,
  repository: Repository,
): Promise<Offer | undefined> {
  const { paths, isTheRule } = await findKiroStyle(checker, outcomes);
  if (paths.length === 0) return undefined;
  return {
    reason: `The strict profile fails ${plural(paths.length, 'spec')} written in Kiro's style. The kiro profile can check that style.`,
    question: 'Use the kiro profile?',
    ...(isTheRule
      ? configOffer(repository, ['profiles', 'ears'], 'kiro')
      : configOffer(repository, ['overrides'], [{ paths, profiles: { ears: 'kiro' } }])),
  };
}

async function fieldsOffer(
  { checker, outcomes }: Survey,
  repository: Repository,
): Promise<Offer | undefined> {
  const lists = outcomes.filter(({ spec }) => spec.locator.id === 'features').map(({ spec }) => spec.path);
  const fields = await findBookkeeping(repository, lists, checker.config);
  if (fields.length === 0) return undefined;
  return {
    reason: `Past commits kept records in a feature list: ${printable(fields.join(', '))}. Changing these needs approval, unless you make them mutable.`,
    question: 'Let anyone change these fields, agents included?',
    ...configOffer(repository, ['guard', 'mutableFields'], fields),
  };
}

async function testCommandOffer({ checker }: Survey, repository: Repository): Promise<Offer | undefined> {
  const { files, config } = checker;
  const lists = await readLists(inventoryOf(files, config));
  const untested = lists.find(({ features }) =>
    features.some((feature) => pathEntries(feature).length === 0),
  );
  if (config.verify.testCommand !== undefined || (lists.length > 0 && !untested)) return undefined;
  const command = await likelyTestCommand(files, folderOf(untested?.file.path ?? ''));
  if (command === undefined) return undefined;
  return {
    reason: `${printable(quote(command))} seems to run this project's tests. With it, a feature that lists no tests is marked as done only while they pass.`,
    trial: () => tryTestCommand(command, checker, repository),
    question: 'Record it as the test command?',
    ...configOffer(repository, ['verify', 'testCommand'], command),
  };
}

async function tryTestCommand(
  command: string,
  { files, config }: Checker,
  { root }: Repository,
): Promise<void> {
  if ((await askPerson('Run it now, to see that it works?')) !== 'yes') return;
  const onEnd = showRunning(quote(command));
  const seconds = config.verify.timeouts.tests;
  const run = await interruptible((signal) =>
    runTestCommand(command, { root, files, seconds, signal }),
  ).finally(onEnd);
  const result =
    run.state === 'passed'
      ? 'It passes.'
      : `It does not pass (${run.state.replace('-', ' ')}), so it would block every flip until that is mended.`;
  print([result, ...runDetails(run).map((line) => `  ${printable(line)}`)].join('\n'));
}

async function baselineOffer({ checker, outcomes }: Survey): Promise<Offer | undefined> {
  const verdicts = verdictsOf(outcomes);
  const known = new Set(checker.baseline.entries.map(faultKey));
  if (baselineEntries(verdicts).every((entry) => known.has(faultKey(entry)))) return undefined;
  const errors = errorCount(verdicts);
  return {
    reason: `${plural(errors, 'old error')} would block a commit that touches the same spec. With a baseline, only new errors block.`,
    question: 'Record a baseline?',
    otherwise: 'To see the errors, run "specgate check". To record them, run "specgate baseline".',
    file: BASELINE_FILE,
    text: () => baselineText(baselineEntries(verdicts)),
  };
}
