import { coloured, type Paint, plain } from '../report/style.ts';

export function paintFor(stream: NodeJS.WriteStream): Paint {
  return stream.isTTY && !process.env.NO_COLOR && process.env.TERM !== 'dumb' ? coloured : plain;
}

/** A command's result. */
export function print(text: string): void {
  process.stdout.write(`${text}\n`);
}

/** Everything else, so that stdout stays fit for a program to read. */
export function tell(text: string): void {
  process.stderr.write(`${text}\n`);
}

/** A pipe is taken for the smallest usual screen. */
export function screenOf(stream: NodeJS.WriteStream): { rows: number; columns: number } {
  return { rows: stream.rows || 24, columns: stream.columns || 80 };
}
