import { tell } from './output.ts';

/** A terminal gets one line that is rewritten, and a log gets a line now and then. */
const PACE = { terminal: { afterMs: 300, everyMs: 100 }, log: { afterMs: 2000, everyMs: 2000 } };

/** Gives a function to call as specs get done. A short run shows nothing, and a finished one leaves no line. */
export function showProgress(): (done: number, total: number) => void {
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
      const text = `Checking specs: ${Math.floor((100 * done) / total)}%`;
      if (isTerminal) stderr.write(`\r\x1b[2K${text}`);
      else tell(text);
      due = performance.now() + everyMs;
      isShown = true;
    }
  };
}
