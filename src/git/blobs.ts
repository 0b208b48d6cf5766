/** Reads blobs, with one `cat-file --batch` for all that are asked for in the same turn of the event loop. */
export class BlobReader {
  readonly #catFile: (input: string) => Promise<Buffer>;
  #waiting: { names: Set<string>; contents: Promise<Map<string, Buffer>> } | undefined;

  constructor(catFile: (input: string) => Promise<Buffer>) {
    this.#catFile = catFile;
  }

  /** `name` is an object id or `<revision>:<path>`. Undefined when there is no such blob. */
  async read(name: string): Promise<Buffer | undefined> {
    // A line end would be taken for the start of another name.
    if (name.includes('\n')) return undefined;
    if (!this.#waiting) {
      const names = new Set<string>();
      const contents = new Promise((resolve) => setImmediate(resolve)).then(() => this.#fetch([...names]));
      this.#waiting = { names, contents };
    }
    this.#waiting.names.add(name);
    return (await this.#waiting.contents).get(name);
  }

  async #fetch(names: readonly string[]): Promise<Map<string, Buffer>> {
    this.#waiting = undefined;
    const output = await this.#catFile(`${names.join('\n')}\n`);
    const contents = new Map<string, Buffer>();
    let at = 0;
    for (const name of names) {
      const headerEnd = output.indexOf('\n', at);
      const header = /^[0-9a-f]+ (\w+) (\d+)$/.exec(output.toString('utf8', at, headerEnd));
      at = headerEnd + 1;
      if (!header) continue;
      const end = at + Number(header[2]);
      if (header[1] === 'blob') contents.set(name, output.subarray(at, end));
      at = end + 1;
    }
    return contents;
  }
}
