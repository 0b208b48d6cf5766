import { printable } from '../core/escape.ts';
import { tell } from './output.ts';

/** A terminal gets one line that is rewritten, and a log gets a line now and then. */
const PACE = { terminal: { afterMs: 300, everyMs: 100 }, log: { afterMs: 2000, everyMs: 2000 } };

/** Gives a function to call as a job gets done. A short run shows nothing, and a finished one leaves no line. */
export function showProgress(job = 'Checking specs'): (done: number, total: number) => void {
  const { stderr } = process;
  const isTerminal = stderr.isTTY && process.env.TERM !== 'dumb';
  const { afterMs, everyMs } = isTerminal ? PACE.terminal : PACE.log;
  let due = performance.now() + afterMs;
  let isShown = false;
  return (done, total) => {
    if (done >= total) {
      if (isShown && isTerminal) stderr.write('\r\x1b[2K');
      due = Number.POSITIVE_INFINITY;
      isShown = false;
    } else if (performance.now() >= due) {
      const text = `${job}: ${Math.floor((100 * done) / total)}%`;
      if (isTerminal) stderr.write(`\r\x1b[2K${text}`);
      else tell(text);
      due = performance.now() + everyMs;
      isShown = true;
    }
  };
}

/** Says that tests are running, once that takes a while. Gives a function to call when they have ended. */
export function showRunning(what: string): () => void {
  const isTerminal = process.stderr.isTTY && process.env.TERM !== 'dumb';
  const start = performance.now();
  let timer: NodeJS.Timeout;
  const show = (): void => {
    const text = `specgate: running ${printable(what)} (${Math.round((performance.now() - start) / 1000)} s)`;
    if (isTerminal) process.stderr.write(`\r\x1b[2K${text}`);
    else tell(text);
    timer = setTimeout(show, isTerminal ? 1000 : 15_000);
  };
  timer = setTimeout(show, isTerminal ? PACE.terminal.afterMs : PACE.log.afterMs);
  return () => {
    clearTimeout(timer);
    if (isTerminal) process.stderr.write('\r\x1b[2K');
  };
}
