import { appendFileSync, renameSync, statSync } from 'node:fs';
import { join } from 'node:path';

const LOG_BYTES = 256 * 1024;
const ENTRY_LENGTH = 16 * 1024;

export function logFile(folder: string): string {
  return join(folder, 'log');
}

/** A full log becomes `log.old`, so the two together are bounded. */
export function appendLog(folder: string, text: string): void {
  const file = logFile(folder);
  const entry = `${text.slice(0, ENTRY_LENGTH)}\n`;
  try {
    const size = statSync(file, { throwIfNoEntry: false })?.size ?? 0;
    if (size + Buffer.byteLength(entry) > LOG_BYTES) renameSync(file, `${file}.old`);
    appendFileSync(file, entry);
  } catch {
    // A full disk or a deleted repository has no room for a log, and no verdict depends on one.
  }
}
