import { codeOf } from '../core/errors.ts';
import { coloured, type Paint, plain } from '../report/style.ts';

export function paintFor(stream: NodeJS.WriteStream): Paint {
  return stream.isTTY && !process.env.NO_COLOR && process.env.TERM !== 'dumb' ? coloured : plain;
}

/** A command's result. */
export function print(text: string): void {
  writeLine(process.stdout, text);
}

/** Everything else, so that stdout stays fit for a program to read. */
export function tell(text: string): void {
  writeLine(process.stderr, text);
}

/** A reader such as `head` may close the pipe early, which changes no verdict. */
function onWriteError(error: unknown): void {
  if (codeOf(error) !== 'EPIPE') process.exitCode = 2;
}

/** Node sets a stream up when it is first named, and a hook that passes prints nothing. */
function writeLine(stream: NodeJS.WriteStream, text: string): void {
  stream.off('error', onWriteError).on('error', onWriteError).write(`${text}\n`);
}

/** A pipe is taken for the smallest usual screen. */
export function screenOf(stream: NodeJS.WriteStream): { rows: number; columns: number } {
  return { rows: stream.rows || 24, columns: stream.columns || 80 };
}
