import { partitionPoint } from './collections.ts';
import type { Range } from './finding.ts';

/** A file's text with every line end made `\n`, so that no rule has to think about CRLF. */
export class TextFile {
  readonly path: string;
  readonly text: string;
  #lineStarts: number[] | undefined;

  constructor(path: string, text: string) {
    this.path = path;
    this.text = text.replace(/\r\n?/g, '\n');
  }

  lineAt(offset: number): number {
    const starts = this.#starts();
    return partitionPoint(starts, (start) => start <= offset);
  }

  lineStart(line: number): number {
    return this.#starts()[line - 1] ?? this.text.length;
  }

  /** The offset of the line's `\n`, or the end of the text. */
  lineEnd(line: number): number {
    return (this.#starts()[line] ?? this.text.length + 1) - 1;
  }

  lineText(line: number): string {
    return this.text.slice(this.lineStart(line), this.lineEnd(line));
  }

  range(start: number, end: number): Range {
    const line = this.lineAt(start);
    const endLine = this.lineAt(end);
    return {
      line,
      column: start - this.lineStart(line) + 1,
      endLine,
      endColumn: end - this.lineStart(endLine) + 1,
    };
  }

  #starts(): number[] {
    if (!this.#lineStarts) {
      this.#lineStarts = [0];
      for (let at = this.text.indexOf('\n'); at >= 0; at = this.text.indexOf('\n', at + 1)) {
        this.#lineStarts.push(at + 1);
      }
    }
    return this.#lineStarts;
  }
}

/** A stretch of a file, as offsets into its text. Without `end` it runs to the end of its line. */
export interface Place {
  file: TextFile;
  start: number;
  end?: number;
}
