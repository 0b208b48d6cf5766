// Runs a client on a pseudo-terminal, with a scripted person at it.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { stripVTControlCharacters } from 'node:util';
import { shellWord } from '../../../src/core/escape.ts';

/** Clients ignore keys that come right after a question appears. */
const READING_MILLISECONDS = 2500;

/**
 * The person types `keys` once `question` is on the screen, and leaves when `end` is, or without one, soon after.
 * The screen is matched without white space, which clients draw by moving the cursor.
 */
export async function attend(program, args, options, { question, keys, end }) {
  const command = `stty cols 200 rows 60; exec ${[program, ...args].map(shellWord).join(' ')}`;
  const env = { ...options.env, TERM: 'xterm-256color' };
  const child = spawn('script', ['-qec', command, '/dev/null'], { ...options, env, stdio: 'pipe' });
  let [raw, wasAsked] = ['', false];
  const screen = () => stripVTControlCharacters(raw).replace(/\s/g, '');
  child.stdin.on('error', () => {});
  child.stdout.setEncoding('utf8').on('data', (chunk) => {
    raw += chunk;
    if (end?.test(screen())) child.kill();
    if (wasAsked || !question.test(screen())) return;
    wasAsked = true;
    setTimeout(() => child.stdin.write(keys), READING_MILLISECONDS);
    if (!end) setTimeout(() => child.kill(), 3 * READING_MILLISECONDS);
  });
  await once(child, 'close');
  return { status: 0, output: screen(), wasAsked };
}
