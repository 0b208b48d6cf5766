import { createHash } from 'node:crypto';
import { commands, type Disposable, Uri, workspace } from 'vscode';
import type { Diff } from '../../../src/frontends/lsp/protocol.ts';

const SCHEME = 'specgate';
const texts = new Map<string, string>();

export function serveDiffTexts(): Disposable {
  return workspace.registerTextDocumentContentProvider(SCHEME, {
    provideTextDocumentContent: ({ query }) => texts.get(query),
  });
}

/** Shows read-only copies, so that what is on screen cannot change while a question is open. */
export async function showDiffs(diffs: readonly Diff[]): Promise<void> {
  const rows = diffs.map(({ path, before, after }) => [copyOf(path, before), copyOf(path, after)] as const);
  const [[first], [sides]] = [diffs, rows];
  if (!first || !sides) return;
  if (diffs.length === 1)
    await commands.executeCommand('vscode.diff', ...sides, `${first.path} (HEAD ↔ ${first.area})`);
  else {
    const labelled = rows.map(([before, after]) => [after, before, after]);
    await commands.executeCommand('vscode.changes', 'Changes that wait for approval', labelled);
  }
}

function copyOf(path: string, text: string): Uri {
  const query = createHash('sha256').update(text).digest('hex');
  texts.set(query, text);
  return Uri.from({ scheme: SCHEME, path: `/${path}`, query });
}
