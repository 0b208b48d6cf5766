import { anyOf } from '../../english/word-list.ts';

/** `assert.equal(`, `assert_eq!(`, `XCTAssertTrue(`, `expect(`, `t.Fatalf(` or Python's `assert `. */
const CALLED = /(?:XCT)?[Aa]ssert[\w.]*!?|require\.\w+|expect(?:\.soft)?|t\.(?:Error|Fatal)f?|(?:\w+\.)?fail/;
const ASSERTION = new RegExp(
  `^\\s*(?:await |self\\.|\\$this->)?(${CALLED.source})(?:\\((?:t, )?|(?<=assert) )`,
);
const HAS_NO_OPERAND = /^t\.|fail$/i;
const ONE_OPERAND = anyOf('assert, expect, soft, ok, true, false, nil, null, none, error, empty, zero');
const HAS_ONE_OPERAND = new RegExp(`(?<!equal)${ONE_OPERAND}[f!]?$`, 'i');
const TOKEN = /"(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])*'|`[^`]*`|[()[\]{},]/g;
const MOST_LINES = 12;

export interface Message {
  /** Of its line, from 0. */
  index: number;
  text: string;
}

/** What an assertion that starts on this line says when it fails: the strings after those that it compares. */
export function messagesAt(code: readonly string[], start: number): Message[] {
  const [opening, name] = ASSERTION.exec(code[start] ?? '') ?? [];
  if (!opening || !name) return [];
  const isCall = !opening.endsWith('assert ');
  let operands = HAS_NO_OPERAND.test(name) ? 0 : HAS_ONE_OPERAND.test(name) ? 1 : 2;
  let depth = 0;
  const messages: Message[] = [];
  for (const [offset, line] of code.slice(start, start + MOST_LINES).entries()) {
    for (const [token] of line.slice(offset === 0 ? opening.length : 0).matchAll(TOKEN)) {
      if ('([{'.includes(token)) depth++;
      else if (')]}'.includes(token)) depth--;
      else if (token === ',') operands -= depth === 0 ? 1 : 0;
      // Python wraps a long message in brackets.
      else if (operands <= 0 && (depth === 0 || !isCall))
        messages.push({ index: start + offset, text: token.slice(1, -1) });
      if (depth < 0) return messages;
    }
    if (!isCall && depth === 0 && !line.endsWith('\\')) break;
  }
  return messages;
}
