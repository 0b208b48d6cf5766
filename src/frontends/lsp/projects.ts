import { existsSync, statSync } from 'node:fs';
import { dirname, join, resolve, sep } from 'node:path';
import { fileURLToPath } from 'node:url';
import { remember } from '../../core/collections.ts';
import { CONFIG_FILE, DEFAULT_CONFIG } from '../../core/config.ts';
import { messageOf } from '../../core/errors.ts';
import { specsOf } from '../../engine/discover.ts';
import { foldersUpFrom, openWorkspace, toRepositoryPath, type Workspace } from '../../engine/workspace.ts';
import { mayBeGuarded } from '../../guard/goals/paths.ts';
import { overlayTree } from '../../snapshot/overlay.ts';
import type { Client } from './client.ts';
import { Project } from './project.ts';

export interface OpenFile {
  project: Project;
  path: string;
}

interface Home {
  workspace: Workspace;
  path: string;
  /** The workspace's root as the editor names it. */
  root: string;
}

/** Sends each document to the project of its own repository, so that one server serves any number. */
export class Projects {
  readonly #client: Client;
  readonly #homes = new Map<string, Home | undefined>();
  readonly #projects = new Map<string, Project>();
  /** Keeps the editor's messages in order while git is asked which repository a file is in. */
  #turn: Promise<unknown> = Promise.resolve();

  constructor(client: Client) {
    this.#client = client;
  }

  /** Starts on a workspace folder before any file is open, for a client that shows its status. */
  addFolder(uri: string): void {
    this.#inTurn(async () => {
      const home = await findHome(uri);
      if (home && (home.workspace.repository || hasConfig(home.workspace))) this.#open(home);
    });
  }

  setText(uri: string, text: string): void {
    this.#inTurn(async () => {
      if (!this.#homes.has(uri)) this.#homes.set(uri, undefined).set(uri, await findHome(uri));
      const home = this.#homes.get(uri);
      if (!home || !(this.#projects.has(home.workspace.root) || (await isWorthWatching(home, text)))) return;
      this.#open(home).setText(home.path, uri, text);
    });
  }

  close(uri: string): void {
    this.#inTurn(() => {
      const file = this.#fileAt(uri);
      file?.project.close(file.path);
      this.#homes.delete(uri);
    });
  }

  async find(uri: string): Promise<OpenFile | undefined> {
    await this.#turn;
    return this.#fileAt(uri);
  }

  /** The project that holds a file or folder, open or not. Without a URI, every project. */
  async at(uri: string | undefined): Promise<OpenFile[]> {
    await this.#turn;
    if (uri === undefined) return [...this.#projects.values()].map((project) => ({ project, path: '' }));
    const home = await findHome(uri);
    const project = home && this.#projects.get(home.workspace.root);
    return project ? [{ project, path: home.path }] : [];
  }

  #open({ workspace, root }: Home): Project {
    return remember(this.#projects, workspace.root, () => new Project(this.#client, workspace, root));
  }

  #fileAt(uri: string): OpenFile | undefined {
    const home = this.#homes.get(uri);
    const project = home && this.#projects.get(home.workspace.root);
    return project && { project, path: home.path };
  }

  #inTurn(step: () => unknown): void {
    this.#turn = this.#turn
      .then(step)
      .catch((error) => this.#client.connection.console.error(messageOf(error)));
  }
}

async function findHome(uri: string): Promise<Home | undefined> {
  if (!uri.startsWith('file:')) return undefined;
  const file = resolve(fileURLToPath(uri));
  // A file under .git, such as a commit message. Git finds no working tree from there.
  if (file.split(sep).includes('.git')) return undefined;
  const folder =
    foldersUpFrom(file).find((each) => existsSync(each) && statSync(each).isDirectory()) ?? dirname(file);
  const workspace = await openWorkspace(folder);
  const path = toRepositoryPath(workspace.root, file);
  if (path === undefined) return undefined;
  if (path === '') return { workspace, path, root: file };
  const tail = sep + join(path);
  return { workspace, path, root: file.endsWith(tail) ? file.slice(0, -tail.length) : workspace.root };
}

function hasConfig({ root }: Workspace): boolean {
  return existsSync(join(root, CONFIG_FILE));
}

/** Outside git a stray note would make its folder, perhaps the whole home folder, a project to walk and watch. */
async function isWorthWatching({ workspace, path }: Home, text: string): Promise<boolean> {
  if (hasConfig(workspace)) return true;
  const specs = specsOf([path], DEFAULT_CONFIG);
  if (workspace.repository) return specs.length > 0 || mayBeGuarded(path, DEFAULT_CONFIG);
  const files = overlayTree(new Map([[path, text]]));
  const answers = await Promise.all(
    specs.map((spec) => spec.locator.confirm?.(spec.path, files, DEFAULT_CONFIG) ?? true),
  );
  return answers.includes(true);
}
