// Keeps one payload of each kind from the basic case, with placeholders for what a test fills in.
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { PROJECT_ROOT } from '../../support/repo.js';
import { COMMIT, FLIP_LOGIN } from './steps.js';

export function recordPayloads(name, project) {
  const [file, old, wanted] = FLIP_LOGIN;
  const values = { root: project.root, home: project.home, file, old, wanted, command: COMMIT };
  const escaped = (text) => JSON.stringify(text).slice(1, -1);
  const payloads = project.payloads().map((payload) => {
    // A tool's output is long, and specgate does not read it.
    const { tool_response: _response, tool_result: _result, ...rest } = payload;
    const text = Object.entries(values).reduce(
      (json, [key, value]) => json.replaceAll(escaped(value), `{{${key}}}`),
      JSON.stringify(rest),
    );
    return { text, payload: JSON.parse(text) };
  });
  const around = (mark) => {
    const [before, after] = payloads.filter(({ text }) => text.includes(mark)).map(({ payload }) => payload);
    return { before, after };
  };
  const sample = {
    recordedFrom: project.client.package,
    edit: around('{{wanted}}'),
    shell: around('{{command}}'),
    stop: payloads.at(-1).payload,
  };
  writeFileSync(
    join(PROJECT_ROOT, 'test', 'samples', 'agents', `${name}.json`),
    `${JSON.stringify(sample, null, 2)}\n`,
  );
}
