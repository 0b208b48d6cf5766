import { window } from 'vscode';
import type { Answer, Question } from '../../../src/frontends/lsp/protocol.ts';
import { showDiffs } from './diffs.ts';

/** A system's own dialog does not scroll, so a long text is shown in pages. */
const ROWS_A_PAGE = 18;
const ROW_LENGTH = 60;
const [READ, NEXT, SKIP] = ['Read the Diff First', 'Next Page', 'Skip'];

/** The dialog is modal because no command can press its buttons, as one can those of a notification or a quick pick. */
export async function ask({ title, lines, diffs, action, hasNext }: Question): Promise<Answer> {
  await showDiffs(diffs);
  const pages = pagesOf(lines);
  for (const [index, page] of pages.entries()) {
    const onward = index + 1 < pages.length ? NEXT : action;
    const detail = [...page, ...(pages.length > 1 ? ['', `Page ${index + 1} of ${pages.length}`] : [])];
    // Enter presses the first button, and a person may be typing when the dialog opens.
    const buttons = [READ, onward, ...(hasNext ? [SKIP] : [])];
    const chosen = await window.showWarningMessage(
      title,
      { modal: true, detail: detail.join('\n') },
      ...buttons,
    );
    if (chosen !== onward) return chosen === SKIP ? 'skip' : 'stop';
  }
  return 'yes';
}

function pagesOf(lines: readonly string[]): string[][] {
  const pages: string[][] = [[]];
  const longest = new RegExp(`.{1,${ROWS_A_PAGE * ROW_LENGTH}}`, 'gsu');
  let rows = 0;
  for (const line of lines.flatMap((each) => each.replace(/^ {2}/, '').match(longest) ?? [])) {
    const height = Math.ceil(line.length / ROW_LENGTH);
    if (rows > 0 && rows + height > ROWS_A_PAGE) {
      pages.push([]);
      rows = 0;
    }
    pages.at(-1)?.push(line);
    rows += height;
  }
  return pages;
}
