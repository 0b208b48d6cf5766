import type { ExecuteCommandParams } from 'vscode-languageserver';
import { CONFIG_FILE } from '../../core/config.ts';
import { CannotCheck, messageOf } from '../../core/errors.ts';
import { quote } from '../../core/words.ts';
import { approveChanges, restoreChanges } from './approval.ts';
import type { Client } from './client.ts';
import { runFeature } from './features.ts';
import type { OpenFile, Projects } from './projects.ts';
import { COMMANDS, type Diff, type ProjectStatus, type Target } from './protocol.ts';
import { changesAt, diffOf, distinctChanges, unapproved } from './waiting.ts';

/** What a person can ask of the server. An agent may send the same, so no argument can stand for a yes. */
export class Commands {
  readonly #client: Client;
  readonly #projects: Projects;
  /** A second question could take the click that was meant for the first, and two test runs would disturb each other. */
  readonly #busy = new Set<string>();

  constructor(client: Client, projects: Projects) {
    this.#client = client;
    this.#projects = projects;
  }

  async execute({ command, arguments: given }: ExecuteCommandParams): Promise<ProjectStatus[] | null> {
    try {
      const { uri, feature } = targetOf(given?.[0]);
      const places = await this.#projects.at(uri);
      if (places.length === 0) throw new CannotCheck('Found no project. Open one of its specs first.');
      if (command === COMMANDS.status) return await this.#status(places);
      if (command === COMMANDS.approve) await this.#settle(places, approveChanges);
      else if (command === COMMANDS.restore) await this.#settle(places, restoreChanges);
      else if (command === COMMANDS.runFeature) await this.#run(places[0], feature);
      else throw new CannotCheck(`There is no command ${quote(command)}.`);
    } catch (error) {
      this.#client.tell('error', `specgate: ${messageOf(error)}`);
    }
    return null;
  }

  async diffs(target: unknown): Promise<Diff[]> {
    const places = await this.#projects.at(targetOf(target).uri);
    const areas = await Promise.all(places.map(({ project, path }) => changesAt(project.workspace, path)));
    return Promise.all(areas.map(unapproved).flatMap(distinctChanges).map(diffOf));
  }

  async #status(places: readonly OpenFile[]): Promise<ProjectStatus[]> {
    const all = await Promise.all(places.map(({ project }) => project.status()));
    const statuses = all.filter((each) => each !== undefined);
    for (const { summary, error } of statuses)
      this.#client.tell(error ? 'error' : 'info', `specgate: ${summary}${error ? `\n${error}` : ''}`);
    return statuses;
  }

  #settle(places: readonly OpenFile[], settle: typeof approveChanges): Promise<void> {
    return this.#alone('A question is open already.', async () => {
      let wasAsked = false;
      for (const place of places) wasAsked = (await settle(this.#client, place)) || wasAsked;
      if (!wasAsked) this.#client.tell('info', 'Nothing is waiting for approval.');
    });
  }

  async #run(list: OpenFile | undefined, feature: string | undefined): Promise<void> {
    if (!list?.path || feature === undefined)
      throw new CannotCheck('Expected the "uri" of a list and a "feature".');
    if ((await list.project.unsavedAmong([list.path])).length > 0)
      throw new CannotCheck(`Save or reload ${list.path} first.`);
    // The config names commands, and an agent must not get them run outside its sandbox by saving it.
    if (unapproved(await changesAt(list.project.workspace, CONFIG_FILE)).length > 0)
      throw new CannotCheck(`${CONFIG_FILE} has changed. Tests run once a person has approved it.`);
    await this.#alone('Tests are running already.', () => runFeature(this.#client, list, feature));
  }

  async #alone(refusal: string, work: () => Promise<void>): Promise<void> {
    if (this.#busy.has(refusal)) throw new CannotCheck(refusal);
    this.#busy.add(refusal);
    await work().finally(() => this.#busy.delete(refusal));
  }
}

function targetOf(given: unknown): Target {
  const { uri, feature } = Object(given);
  const text = (value: unknown): string | undefined => (typeof value === 'string' ? value : undefined);
  return { uri: text(uri), feature: text(feature) };
}
