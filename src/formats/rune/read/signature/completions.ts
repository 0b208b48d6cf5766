import type { GrammarName } from '../../../../syntax/grammar.ts';
import { blank } from '../../../../syntax/passage.ts';

export const WRAPPER_CLASS = 'Wrapper__';

const STRING = /"(?:[^"\\\n]|\\.){0,500}"|'(?:[^'\\\n]|\\.){0,500}'(?!\w)/.source;
const HASH_COMMENT = new RegExp(`"""[^]*?"""|${STRING}|#.*`, 'g');
const SLASH_COMMENT = new RegExp(`${STRING}|//.*|/\\*[^]*?(?:\\*/|$)`, 'g');
const CONTINUES = /^\s*(?:[{:]|->|=>|throws\b|where\b|noexcept\b)/;

/** A signature has no body, so these are the programs that it may be the head of. */
export function completions(signature: string, grammar: GrammarName): string[] {
  if (grammar === 'python')
    return [
      endLines(signature, HASH_COMMENT, (line) =>
        /^\s*(?:async\s+)?def\s/.test(line) && !line.includes(':') ? ': ...' : '',
      ),
    ];
  if (grammar === 'ruby') {
    const closed = endLines(signature, HASH_COMMENT, (line) =>
      /^\s*(?:private\s+)?def\s/.test(line) ? '\nend' : '',
    );
    return [signature, closed, `${closed}\nend`];
  }
  const source = signature
    .replace(/^<\?php/, '')
    .replace(/\{\s*(?:\.\.\.|…)?\s*\}?$|(?<==>) *\.\.\.$/, ' {}');
  const ended = (ending: string): string =>
    endLines(source, SLASH_COMMENT, (line, next) => {
      const isHead =
        /\(|^\s*(?:throws|where)\b/.test(line) && !/^\s*(?:[[#]|@[\w.]+(?:\(\s*\))?\s*$)/.test(line);
      return isHead && !/[;{},]\s*$/.test(line) && !CONTINUES.test(next) ? ending : '';
    });
  const bodies = [...new Set([ended(' {}'), ended(';'), `${source} {}`, `${source};`, source])];
  if (grammar.endsWith('script') && /^[\w ]+=/.test(source)) bodies.push(`${source} => {}`);
  const wrapped = bodies.map((body) => `class ${WRAPPER_CLASS} {\n${body}\n}`);
  if (grammar === 'php') return [...bodies, ...wrapped].map((body) => `<?php ${body}`);
  if (grammar === 'go' || grammar === 'rust') return bodies.map((body) => `${body}\n`);
  // An export macro before a C declaration is beyond the grammar.
  if (grammar === 'cpp')
    return [
      ...bodies,
      ...bodies.map((body) => body.replace(/^[A-Z_]+ /, '')),
      ...wrapped.map((body) => `${body};`),
    ];
  return grammar === 'java' || grammar === 'c-sharp' ? [...wrapped, ...bodies] : [...bodies, ...wrapped];
}

/** Adds an ending to each logical line, which `endingFor` sees without comments or what its brackets hold. */
function endLines(
  source: string,
  comments: RegExp,
  endingFor: (line: string, next: string) => string,
): string {
  const code = source
    .replace(comments, (match) => (/^["']/.test(match) ? match.replace(/[^\n]/g, '_') : blank(match)))
    .split('\n');
  let [depth, outer] = [0, ''];
  const lines = source.split('\n').map((written, index) => {
    const line = code[index]?.trimEnd() ?? '';
    for (const character of line) {
      if (')]'.includes(character)) depth--;
      if (depth <= 0) outer += character;
      if ('(['.includes(character)) depth++;
    }
    if (depth > 0) return written;
    const ending = endingFor(outer, code[index + 1] ?? '');
    outer = '';
    return ending === '' ? written : written.slice(0, line.length) + ending;
  });
  return lines.join('\n');
}
