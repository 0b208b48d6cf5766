import { writeFileSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { shellWord } from '../../core/escape.ts';
import { findOnPath, pathFolders } from '../../process/environment.ts';
import type { Launch } from '../../process/group.ts';
import { templateFile } from './runner.ts';

const MAY_WATCH = /\b(?:jest|vitest|mocha|ava|react-scripts|watch)\b/;

/** Node reads --watch before it loads any code, so a stand-in on PATH takes the option away. */
function pathWithoutNodeWatch(scratch: string): string {
  const script = `#!/bin/sh
case " $* " in *" --test "*)
  for word; do shift; [ "$word" = --watch ] || set -- "$@" "$word"; done
esac
exec ${shellWord(findOnPath('node') ?? process.execPath)} "$@"
`;
  writeFileSync(join(scratch, 'node'), script, { mode: 0o755 });
  return [scratch, ...pathFolders()].join(delimiter);
}

/** Makes a command run once. `scripts` is its text, with that of the scripts which it starts. */
export function commandEnvironment(scripts: string, scratch: string): Launch['env'] {
  const preload = `--require ${JSON.stringify(templateFile('runners', 'run-once.cjs'))}`;
  return {
    ...(MAY_WATCH.test(scripts) && { NODE_OPTIONS: `${process.env.NODE_OPTIONS ?? ''} ${preload}`.trim() }),
    ...(scripts.includes('--watch') && scripts.includes('--test') && { PATH: pathWithoutNodeWatch(scratch) }),
    // Under CI, Playwright's usual config refuses a development server that is already running.
    ...(scripts.includes('playwright') && { CI: process.env.CI, PLAYWRIGHT_HTML_OPEN: 'never' }),
    npm_config_update_notifier: 'false',
  };
}
