import { applyEdits, type JSONPath, modify, type ParseError, parse } from 'jsonc-parser';
import { CannotCheck } from '../core/errors.ts';
import { TextFile } from '../core/text-file.ts';
import { parseJson } from '../syntax/json.ts';

/** A user's settings file, whatever its syntax. */
export interface DataFile {
  readonly text: string;
  get(...path: JSONPath): unknown;
  set(path: JSONPath, value: unknown): void;
  prune(path: JSONPath): void;
}

/** A user's JSON settings, edited in place so that their comments, order and indentation stay. */
export class JsonFile implements DataFile {
  readonly #name: string;
  readonly #mark: string;
  #text: string;

  constructor(name: string, text = '') {
    this.#name = name;
    this.#mark = text.startsWith('\ufeff') ? '\ufeff' : '';
    this.#text = text.trim() === '' ? '{}\n' : text.slice(this.#mark.length);
    const errors: ParseError[] = [];
    parse(this.#text, errors, { allowTrailingComma: true });
    if (errors.length === 0) return;
    const fault = parseJson(new TextFile(name, this.#text)).faults.at(-1);
    const line = fault?.file.lineAt(fault.start) ?? 1;
    throw new CannotCheck(`${name}:${line}: ${fault?.message} Mend it first. Nothing was changed.`);
  }

  get text(): string {
    return this.#mark + this.#text;
  }

  get(...path: JSONPath): unknown {
    return path.reduce((value, key) => value?.[key], parse(this.#text));
  }

  /** Undefined removes the value. An index one past the end of an array appends to it. */
  set(path: JSONPath, value: unknown): void {
    const indent = /^[ \t]+(?=")/m.exec(this.#text)?.[0] ?? '  ';
    const formattingOptions = { insertSpaces: indent[0] === ' ', tabSize: indent.length };
    try {
      this.#text = applyEdits(this.#text, modify(this.#text, path, value, { formattingOptions }));
    } catch {
      const place = path.join('.');
      throw new CannotCheck(
        `${this.#name} has no place for ${place}: a value on the way is of another type.`,
      );
    }
  }

  /** Removes a value, and each holder that this leaves empty. */
  prune(path: JSONPath): void {
    this.set(path, undefined);
    const holder = path.slice(0, -1);
    if (holder.length > 0 && Object.keys(this.get(...holder) ?? {}).length === 0) this.prune(holder);
  }
}
