const CONTROLS =
  // biome-ignore lint/suspicious/noControlCharactersInRegex: these are the characters to defuse
  /[\0-\x08\x0a-\x1f\x7f-\x9f\u2028\u2029\u202a-\u202e\u2066-\u2069\ufffe\uffff]|(?<=##(?:vso)?)\[/g;

/** Users' text on one line, with anything that a terminal or a CI log (`##[error]`) would obey spelled out. */
export function printable(text: string): string {
  return text.replace(CONTROLS, (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`);
}

/** Indented JSON that is safe to print. The escapes of `printable` are JSON's own, so no value changes. */
export function jsonText(value: unknown): string {
  return JSON.stringify(value, null, 2).replace(/[^\n]+/g, printable);
}

/** Users' text in running Markdown or a table cell. An underscore inside a word is no markup, and is kept. */
export function markdownText(text: string): string {
  return printable(text).replace(/[\\`*[\]<|~]|&(?=#?\w+;)|(?<![\p{L}\d])_|_(?![\p{L}\d])/gu, '\\$&');
}

export function markdownRow(cells: readonly string[]): string {
  return `| ${cells.map(markdownText).join(' | ')} |`;
}

/** Users' text as a Markdown code span. */
export function markdownCode(text: string): string {
  const longestRun = (text.match(/`+/g) ?? []).reduce((most, run) => Math.max(most, run.length), 0);
  const fence = '`'.repeat(longestRun + 1);
  const padding = longestRun > 0 ? ' ' : '';
  return `${fence}${padding}${printable(text)}${padding}${fence}`;
}

/** Users' text as one word of a POSIX shell command. */
export function shellWord(text: string): string {
  return /^[\w@%+:,./-]+$/.test(text) ? text : `'${text.replaceAll("'", "'\\''")}'`;
}
