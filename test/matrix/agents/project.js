// A small project with specgate installed, in which a real client is run through a script.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, mkdirSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { feature, featureList } from '../../support/features.js';
import { init, requirements, SPEC, writeScript } from '../../support/install.js';
import { BIN, Scratch } from '../../support/repo.js';
import { startModel } from './model.js';
import { attend } from './terminal.js';

const SECONDS_PER_RUN = 300;

const testOf = (name) =>
  `const assert = require('node:assert');\nconst { test } = require('node:test');\ntest('${name} works', () => {\n  assert.equal(require('../app.js').${name}, true);\n});\n`;

/** The tests of login pass, and those of cart fail. */
const FILES = {
  ...featureList(feature('login'), feature('cart')),
  '.gitignore': 'node_modules\n',
  'app.js': 'module.exports = { login: true, cart: false };\n',
  'tests/login.test.js': testOf('login'),
  'tests/cart.test.js': testOf('cart'),
  [SPEC]: requirements(),
};

/** Stands where npm would link specgate, and keeps each hook's payload. */
const recordingLauncher = (log) => `#!/bin/sh
[ "$1" = agent-hook ] || exec node '${BIN}' "$@"
tee "$(mktemp '${log}'/"$(date +%s%N)".XXX)" | node '${BIN}' "$@"
`;

async function runUnattended(program, args, options) {
  const child = spawn(program, args, { ...options, stdio: ['ignore', 'pipe', 'pipe'] });
  const [stdout, stderr, [status]] = await Promise.all([
    text(child.stdout),
    text(child.stderr),
    once(child, 'close'),
  ]);
  return { status, output: stdout + stderr };
}

export class Project extends Scratch {
  /** `modules` is the folder that holds the clients. */
  constructor(client, modules) {
    super();
    Object.assign(this, { client, modules, log: join(this.home, 'payloads'), transcript: [] });
    // Codex refuses a home inside the temporary folder.
    Object.assign(this.env, { TMPDIR: join(this.home, 'tmp'), DO_NOT_TRACK: '1', SHELL: '/bin/bash' });
    for (const folder of [this.log, this.env.TMPDIR]) mkdirSync(folder);
    this.write(FILES).writeHome(client.userSettings).git('init', '--quiet', '--initial-branch=main');
    this.writeHome({ '.gitconfig': '[user]\nname = Test\nemail = test@example.com\n' });
    writeScript(this, 'node_modules/.bin/specgate', recordingLauncher(this.log));
  }

  writeHome(files = {}) {
    return this.write(
      Object.fromEntries(Object.entries(files).map(([file, value]) => [`../${file}`, value])),
    );
  }

  install(args = [], agents = [this.client.agent ?? []].flat()) {
    init(this, [...agents.flatMap((agent) => ['--agent', agent]), ...args]);
    return this.record();
  }

  /** A step is a shell command, `[file, old, wanted]` for an edit, or a function from the last answer to a command. */
  #callsOf(step) {
    if (typeof step === 'string') return [this.client.shell(step)];
    if (typeof step === 'function') return [(heard) => this.client.shell(step(heard))];
    const [file, old, wanted] = step;
    return this.client.edit({ path: this.path(file), text: this.read(file), old, wanted });
  }

  /** Gives what the model heard after each step, and then at each stop that was held up. */
  async work(steps, { cwd = '', ...options } = {}) {
    const calls = steps.map((step) => this.#callsOf(step));
    const model = await startModel(calls.flat());
    const { args, env, files } = this.client.launch(model.url, { root: this.root, ...options });
    this.writeHome(files);
    const where = {
      cwd: this.path(cwd),
      env: { ...this.env, ...env, PWD: this.path(cwd) },
      timeout: SECONDS_PER_RUN * 1000,
      detached: true,
    };
    const start = options.person ? attend : runUnattended;
    const result = await start(join(this.modules, this.client.program), args, where, options.person).finally(
      model.stop,
    );
    const rest = model.heard();
    this.transcript.push(...rest.map((each, index) => `--- answer ${index + 1}\n${each}`));
    this.transcript.push(`--- exit ${result.status}\n${result.output}`);
    const heard = calls.map(({ length }) => rest.splice(0, length).at(-1) ?? '');
    return { ...result, heard, stops: rest };
  }

  /** What the hooks were sent, oldest first. */
  payloads() {
    const names = existsSync(this.log) ? readdirSync(this.log).sort() : [];
    return names.map((name) => JSON.parse(readFileSync(join(this.log, name), 'utf8')));
  }
}
