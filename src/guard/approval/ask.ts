import { closeSync, openSync, writeSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { ReadStream } from 'node:tty';
import { isInForeground } from '../../process/facts.ts';
import { agentSignal } from './signals.ts';

/** `agent` and `no-terminal` mean that the question was never shown. */
export type Answer = 'yes' | 'no' | 'agent' | 'no-terminal';

const ANSWER_SECONDS = 60;
const TYPE_AHEAD_MILLISECONDS = 50;
const CTRL_C = '\x03';
const [INPUT, OUTPUT] =
  process.platform === 'win32' ? ['\\\\.\\CONIN$', '\\\\.\\CONOUT$'] : ['/dev/tty', '/dev/tty'];

/** Asks y/N on the terminal itself, since a hook's stdin is /dev/null and anyone can pipe in a "y". */
export async function askPerson(question: string): Promise<Answer> {
  if (agentSignal()?.strength === 'strong') return 'agent';
  const terminal = openTerminal();
  if (!terminal) return 'no-terminal';
  const { input, output } = terminal;
  try {
    if ((await discardTypeAhead(input)).includes(CTRL_C)) return 'no';
    writeSync(output, `${question} [y/N] `);
    const line = await readLine(input);
    if (line === undefined) writeSync(output, '\nNo answer, which counts as no.\n');
    return /^y(?:es)?$/i.test(line?.trim() ?? '') ? 'yes' : 'no';
  } finally {
    input.destroy();
    closeSync(output);
  }
}

/** Whether `askPerson` would show its question. */
export function canAskPerson(): boolean {
  const terminal = agentSignal()?.strength === 'strong' ? undefined : openTerminal();
  terminal?.input.destroy();
  if (terminal) closeSync(terminal.output);
  return terminal !== undefined;
}

function openTerminal(): { input: ReadStream; output: number } | undefined {
  try {
    const input = openSync(INPUT, 'r+');
    if (isInForeground()) return { input: new ReadStream(input), output: openSync(OUTPUT, 'w') };
    closeSync(input);
  } catch {
    // A process without a controlling terminal cannot open one.
  }
  return undefined;
}

/** What was typed before the question is no answer to it. Raw mode also gives up a half-typed line. */
async function discardTypeAhead(input: ReadStream): Promise<string> {
  let typed = '';
  input.setRawMode(true).on('data', (chunk) => {
    typed += chunk;
  });
  await sleep(TYPE_AHEAD_MILLISECONDS);
  // On a busy machine the timer can fire before the first read.
  await new Promise((resolve) => setImmediate(resolve));
  input.setRawMode(false);
  return typed;
}

function readLine(input: ReadStream): Promise<string | undefined> {
  return new Promise((resolve) => {
    const finish = (line?: string): void => {
      clearTimeout(timer);
      resolve(line);
    };
    const timer = setTimeout(finish, ANSWER_SECONDS * 1000);
    input.once('data', (chunk) => finish(String(chunk)));
    for (const event of ['end', 'error']) input.once(event, () => finish());
  });
}
