import { isDeepStrictEqual } from 'node:util';
import type { JSONPath } from 'jsonc-parser';
import { Document, isCollection, isMap, isNode, isPair, isScalar, isSeq, parseDocument, visit } from 'yaml';
import { CannotCheck } from '../core/errors.ts';
import type { DataFile } from './json-file.ts';

const STYLE = { lineWidth: 0, flowCollectionPadding: false };

/** A user's YAML settings. An edit adds or drops whole lines, so that the comments and the layout of the rest stay. */
export class YamlFile implements DataFile {
  readonly #name: string;
  readonly #mark: string;
  readonly #newline: string;
  #text: string;

  constructor(name: string, text: string) {
    this.#name = name;
    this.#mark = text.startsWith('\ufeff') ? '\ufeff' : '';
    this.#newline = text.includes('\r\n') ? '\r\n' : '\n';
    this.#text = text.slice(this.#mark.length).replace(/\r\n?/g, '\n');
    const [error] = parseDocument(this.#text).errors;
    if (!error) return;
    const fault = error.message.replace(/ at line \d+.*/s, '');
    throw new CannotCheck(
      `${name}:${error.linePos?.[0].line ?? 1}: ${fault}. Mend it first. Nothing was changed.`,
    );
  }

  get text(): string {
    return this.#mark + this.#text.replaceAll('\n', this.#newline);
  }

  get(...path: JSONPath): unknown {
    return path.reduce((value, key) => value?.[key], parseDocument(this.#text, { merge: true }).toJS());
  }

  /** Adds a key, or an item at the end of a list. */
  set(path: JSONPath, value: unknown): void {
    const document = parseDocument(this.#text);
    const depth = path.findIndex((_, index) => !isCollection(document.getIn(path.slice(0, index + 1), true)));
    const nest = (keys: JSONPath): unknown =>
      keys.reduceRight((inner, key) => (typeof key === 'number' ? [inner] : { [key]: inner }), value);
    const place = path.slice(0, depth + 1);
    if (this.get(...place) != null) {
      throw new CannotCheck(
        `${this.#name} has no place for ${path.join('.')}: ${place.join('.')} is an alias, or of another type.`,
      );
    }
    const text = this.#withLines(document, path.slice(0, depth), nest(path.slice(depth)));
    document.setIn(place, document.createNode(nest(path.slice(depth + 1))));
    this.#settle(text, document);
  }

  /** Removes a value, and each holder that this leaves empty. */
  prune(path: JSONPath): void {
    const document = parseDocument(this.#text);
    const holder = document.getIn(path.slice(0, -1), true);
    if (!isCollection(holder) || !document.hasIn(path)) return;
    if (holder.items.length === 1 && path.length > 1) this.prune(path.slice(0, -1));
    else this.remove(path);
  }

  remove(path: JSONPath): void {
    const document = parseDocument(this.#text);
    const text = this.#withoutItem(document, path);
    document.deleteIn(path);
    this.#settle(text, document);
  }

  /** Where editing the text did not give the wanted data, the library writes the file. It keeps the comments. */
  #settle(text: string, wanted: Document): void {
    const edited = parseDocument(text);
    const isRight = edited.errors.length === 0 && isDeepStrictEqual(edited.toJS() ?? {}, wanted.toJS());
    this.#text = isRight ? text : wanted.toString(STYLE);
  }

  #withLines(document: Document, path: JSONPath, addition: unknown): string {
    const holder = document.getIn(path, true);
    const text = this.#text;
    if (!isCollection(holder)) return `${text.replace(/[^\n]$/, '$&\n')}${this.#render(addition)}\n`;
    const end = endOf(holder.items.at(-1));
    if (holder.flow && isSeq(holder)) {
      const at = end ?? (holder.range?.[0] ?? 0) + 1;
      const item = this.#render(addition).replace(/^\[|\]$/g, '');
      return text.slice(0, at) + (end ? ', ' : '') + item + text.slice(at);
    }
    const start = holder.range?.[0] ?? 0;
    const margin = ' '.repeat(start - this.#lineStart(start));
    const isItem = isSeq(holder) && Array.isArray(addition) && typeof addition[0] === 'string';
    const lines = (isItem ? `- ${addition[0]}` : this.#render(addition)).replace(/^/gm, margin);
    const at = this.#lineEnd(end ?? start);
    return `${text.slice(0, at)}\n${path.length === 0 ? '\n' : ''}${lines}${text.slice(at)}`;
  }

  #withoutItem(document: Document, path: JSONPath): string {
    const [holder, key, text] = [document.getIn(path.slice(0, -1), true), path.at(-1), this.#text];
    if (!isCollection(holder)) return text;
    const index = isMap(holder) ? holder.items.findIndex((pair) => String(pair.key) === key) : Number(key);
    const item = holder.items[index];
    const first = isPair(item) ? item.key : item;
    const [start, end] = [isNode(first) ? (first.range?.[0] ?? 0) : 0, endOf(item) ?? 0];
    if (holder.flow) return text.slice(0, endOf(holder.items[index - 1]) ?? start) + text.slice(end);
    const above = text.slice(0, this.#lineStart(start)).replace(path.length === 1 ? /\n\n?$/ : /\n$/, '');
    return above + text.slice(this.#lineEnd(end) + Number(above === ''));
  }

  #render(value: unknown): string {
    const document = new Document(value, { aliasDuplicateObjects: false });
    visit(document, {
      Seq(_, list) {
        list.flow = list.items.every(isScalar);
      },
    });
    const indent = /^[\w-]+:\n( +)\w/m.exec(this.#text)?.[1]?.length ?? 2;
    return document.toString({ ...STYLE, indent }).trimEnd();
  }

  #lineStart(offset: number): number {
    return this.#text.slice(0, offset).lastIndexOf('\n') + 1;
  }

  /** A block scalar ends after its line break, and any other value before it. */
  #lineEnd(offset: number): number {
    return `${this.#text}\n`.indexOf('\n', offset - 1);
  }
}

/** Where the last value in an item ends. A collection's own range also takes in the comments below it. */
function endOf(item: unknown): number | undefined {
  if (isPair(item)) return endOf(item.value) ?? endOf(item.key);
  if (isCollection(item) && !item.flow) return endOf(item.items.at(-1));
  return isNode(item) ? item.range?.[1] : undefined;
}
