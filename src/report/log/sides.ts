import { diffWordsWithSpace } from 'diff';
import { clip } from '../../core/words.ts';
import { Markup, markup } from '../markup.ts';
import { type Entry, sidesOf } from './outline.ts';

const LINE_LENGTH = 400;
/** Two texts that differ in more words than this are shown without marks. */
const MOST_DIFFERENCES = 60;

/** An edit's old and new lines beside each other, with the words that differ marked. */
export function sideBySide(entry: Entry): Markup | false {
  const joined = (lines: readonly string[]): string =>
    lines.map((line) => clip(line, LINE_LENGTH)).join('\n');
  const sides = sidesOf(entry);
  const [was, now] = [joined(sides.was), joined(sides.now)];
  if (was === '' && now === '')
    return entry.details !== undefined && markup`<pre>${lines(joined(entry.details))}</pre>`;
  const parts =
    (was && now && diffWordsWithSpace(was, now, { maxEditLength: MOST_DIFFERENCES })) || undefined;
  const side = (text: string, other: 'added' | 'removed'): Markup => {
    if (text === '') return markup`<p class="note">Nothing</p>`;
    const marked = parts
      ?.filter((part) => !part[other])
      .map(({ added, removed, value }) =>
        added || removed ? markup`<mark>${lines(value)}</mark>` : lines(value),
      );
    return markup`<pre>${marked ?? lines(text)}</pre>`;
  };
  return markup`<dl class="sides">
    <div class="error"><dt>Before</dt><dd>${side(was, 'added')}</dd></div>
    <div class="pass"><dt>After</dt><dd>${side(now, 'removed')}</dd></div>
  </dl>`;
}

/** `markup` would spell out the line ends. */
function lines(text: string): Markup {
  return new Markup(
    text
      .split('\n')
      .map((line) => markup`${line}`.source)
      .join('\n'),
  );
}
