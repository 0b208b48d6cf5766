import { type Finding, faultKey, type Report, toReport } from '../../core/finding.ts';
import { clip, quote } from '../../core/words.ts';
import { Checker } from '../../engine/checker.ts';
import { checkCommit } from '../../engine/commit.ts';
import { requireRepository, type Workspace } from '../../engine/workspace.ts';
import { readRange } from '../../git/range.ts';
import { changesBetween } from '../../git/trees.ts';
import { commitTree } from '../../snapshot/git-tree.ts';
import { listInVersion } from '../compare/list-version.ts';
import { treeSide } from '../compare/side.ts';
import { changeFindings, standingFindings, withGuardFindings } from './findings.ts';
import { unmetDependencies } from './passes.ts';
import type { JudgedCommit } from './range-judge.ts';
import { standingChanges } from './undone.ts';

const SHORT_ID = 10;

/** Names a commit, its author and any agent that it credits. */
export function describeCommit({ commit, attribution }: JudgedCommit): string {
  const credit = attribution === undefined ? '' : `, with the agent attribution ${quote(attribution)}`;
  return `${commit.id.slice(0, SHORT_ID)} by ${clip(commit.author)}${credit}`;
}

/** The specs that a range touches, as they are at its end, and the guard's findings for each of its commits. */
export async function rangeReport(
  workspace: Workspace,
  written: string,
): Promise<{ checker: Checker; report: Report }> {
  const repository = requireRepository(workspace, '--range');
  const range = await readRange(repository, written);
  const [base, tip, changes, commits] = await Promise.all([
    commitTree(repository, range.base),
    commitTree(repository, range.tip),
    changesBetween(repository, range.base, range.tip),
    standingChanges({ repository, cache: workspace.cache }, range),
  ]);
  const checker = await Checker.open(tip, workspace.cache);
  const verdicts = await checkCommit(checker, { parents: [base], changes });

  const fix = `A person can check out this branch and run: specgate approve --range ${written}`;
  const findings = commits.flatMap((judged) => {
    const name = describeCommit(judged);
    const note = `No Spec-Approved trailer matches this change of commit ${name}.`;
    return [
      ...judged.unapproved.flatMap((change) => changeFindings(change, { level: 'error', note, fix })),
      ...[
        ...judged.flips,
        ...judged.notes,
        ...judged.allowed.flatMap((change) => standingFindings(change, 'allowed')),
      ].map((finding) => ({ ...finding, message: `${finding.message} See commit ${name}.` })),
    ];
  });
  return { checker, report: toReport(withGuardFindings(verdicts, await withoutMended(findings, checker))) };
}

/** A flip that came too early cannot be taken out of history, so it counts only while the dependency still fails. */
export async function withoutMended(
  findings: readonly Finding[],
  { files: tip, config }: Checker,
): Promise<Finding[]> {
  const isEarly = (finding: Finding): boolean => finding.rule === 'guard/unmet-dependency';
  const lists = [...new Set(findings.filter(isEarly).map((finding) => finding.file))];
  const unmet = await Promise.all(
    lists.map(async (path) => {
      const list = listInVersion(await treeSide(tip).read(path), path, config);
      return list
        ? unmetDependencies(
            list,
            list.features.filter((feature) => feature.passes),
          )
        : [];
    }),
  );
  const open = new Set(unmet.flat().map(faultKey));
  return findings.filter((finding) => !isEarly(finding) || open.has(faultKey(finding)));
}
