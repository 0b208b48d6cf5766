import { groupBy } from '../../core/collections.ts';
import { messageOf } from '../../core/errors.ts';
import { countSeverity, isError, type Verdict } from '../../core/finding.ts';
import type { FeatureNode } from '../../core/format.ts';
import { plural } from '../../core/words.ts';
import type { Checker } from '../../engine/checker.ts';
import type { Workspace } from '../../engine/workspace.ts';
import { isAboutChange, sentencesOf } from '../../guard/judge/findings.ts';
import { ChangeQueue } from '../../live/change-queue.ts';
import { withProof } from '../../report/claims.ts';
import type { Update } from '../../report/watch-event.ts';
import { featuresIn } from './list-features.ts';
import type { ProjectStatus, SpecStatus, WaitingFile } from './protocol.ts';
import { changesAt, distinctChanges, unapproved } from './waiting.ts';

interface Source {
  workspace: Workspace;
  uriOf(path: string): string;
  checker(): Promise<Checker | undefined>;
}

/** A project's status, worked out in a queue of its own so that diagnostics never wait for it. */
export class Overview {
  readonly #source: Source;
  readonly #onNews: (status: ProjectStatus) => void;
  readonly #queue = new ChangeQueue(({ everything }) => this.#run(everything));
  readonly #features = new Map<string, Promise<FeatureNode[]>>();
  #checked: Update | { error: string } | undefined;
  #waiting: WaitingFile[] | undefined;
  #status: ProjectStatus | undefined;

  constructor(source: Source, onNews: (status: ProjectStatus) => void) {
    this.#source = source;
    this.#onNews = onNews;
  }

  setChecked(checked: Update | { error: string }): void {
    this.#checked = checked;
    if ('rechecked' in checked) for (const { path } of checked.rechecked) this.#features.delete(path);
    this.#queue.add({});
  }

  /** The index, the approvals or a saved file may have changed what waits. */
  recheckWaiting(): void {
    this.#queue.add({ everything: true });
  }

  async current(): Promise<ProjectStatus | undefined> {
    await this.#queue.flush();
    return this.#status;
  }

  async #run(isWaitingDue: boolean): Promise<void> {
    if (isWaitingDue) this.#waiting = undefined;
    const checked = this.#checked;
    if (!checked) return;
    const empty = { root: this.#source.uriOf(''), specs: [], features: [], waiting: [] };
    const status: ProjectStatus = { ...empty, summary: 'cannot check' };
    try {
      if ('error' in checked) status.error = checked.error;
      else Object.assign(status, await this.#describe(checked));
      // An invalid config can itself be the change that waits.
      this.#waiting ??= await this.#findWaiting();
      status.waiting = this.#waiting;
      if (status.waiting.length > 0) status.summary += ` · ${status.waiting.length} to approve`;
    } catch (error) {
      status.error ??= messageOf(error);
    }
    if (JSON.stringify(status) !== JSON.stringify(this.#status)) this.#onNews(status);
    this.#status = status;
  }

  async #describe({ verdicts, proof }: Update): Promise<Partial<ProjectStatus>> {
    const checker = await this.#source.checker();
    if (!checker) return {};
    const own = verdicts.filter(({ format }) => format !== 'guard');
    const lists = own.filter(({ progress }) => progress?.features);
    const features = await Promise.all(
      lists.map(async ({ path }) => {
        const nodes = this.#features.get(path) ?? featuresIn(checker, path);
        this.#features.set(path, nodes);
        const uri = this.#source.uriOf(path);
        return withProof(path, await nodes, proof).map(({ name, label, state, finding, line }) => ({
          name,
          label,
          state,
          reason: finding?.message,
          spot: { uri, line },
        }));
      }),
    ).then((each) => each.flat());
    const specs = own.map((verdict) => this.#specStatus(verdict, checker));
    const failing = specs.filter(({ errors }) => errors > 0).length;
    const all = specs.length > 0 ? plural(specs.length, 'spec') : 'no specs';
    const proven = proof.filter(({ state }) => state === 'proven').length;
    const summary = [
      failing > 0 ? `${failing} of ${all} failing` : all,
      proof.length > 0 && `${proven}/${proof.length} proven`,
    ];
    return { specs, features, summary: summary.filter(Boolean).join(' · ') };
  }

  /** A guarded change is left to the list of those that wait. */
  #specStatus({ path, format, findings: all }: Verdict, { files }: Checker): SpecStatus {
    const findings = all.filter((finding) => !isAboutChange(finding));
    const worst = findings.find(isError) ?? findings.find(({ severity }) => severity === 'warning');
    const own = worst ? [] : files.pathsBelow(path);
    const file =
      worst?.file ?? own.find((each) => /\/(?:requirements|spec)\.md$/.test(each)) ?? own[0] ?? path;
    const [errors, warnings] = [countSeverity(findings, 'error'), countSeverity(findings, 'warning')];
    return {
      path,
      format,
      errors,
      warnings,
      notChecked: findings.filter(({ notChecked }) => notChecked).length,
      spot: { uri: this.#source.uriOf(file), line: worst?.line ?? 1 },
    };
  }

  async #findWaiting(): Promise<WaitingFile[]> {
    const changes = distinctChanges(unapproved(await changesAt(this.#source.workspace, '')));
    return [...groupBy(changes, ({ change }) => change.path)].map(([path, own]) => ({
      path,
      uri: this.#source.uriOf(path),
      edits: [...new Set(own.flatMap(({ change }) => sentencesOf(change).map(({ message }) => message)))],
    }));
  }
}
