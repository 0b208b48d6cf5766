/** specgate could not do its job: bad usage, config or git state. The message is for the user. Exit 2. */
export class CannotCheck extends Error {}

/** A file that is refused, such as one past a limit. It fails its own spec and no other. */
export class UnreadableFile extends Error {
  readonly path: string;
  readonly line: number;
  /** For a file that is too large: the text that it starts with. */
  start?: string;

  constructor(path: string, message: string, line = 1) {
    super(message);
    this.path = path;
    this.line = line;
  }
}

/** What reading a file gives, or undefined if the file is refused. */
export function unlessRefused<Value>(read: () => Value): Value | undefined {
  try {
    return read();
  } catch (error) {
    if (error instanceof UnreadableFile) return undefined;
    throw error;
  }
}

export function messageOf(error: unknown): string {
  if (error instanceof UnreadableFile) return `${error.path}:${error.line}: ${error.message}`;
  return error instanceof Error ? error.message : String(error);
}

/** The `code` of a system error, such as ENOENT. */
export function codeOf(error: unknown): string | undefined {
  return (error as { code?: string } | undefined)?.code;
}
