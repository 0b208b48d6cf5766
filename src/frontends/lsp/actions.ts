import { diffLines } from 'diff';
import { type CodeAction, CodeActionKind, type CodeActionParams, type TextEdit } from 'vscode-languageserver';
import type { Finding } from '../../core/finding.ts';
import { clip, collapseSpace } from '../../core/words.ts';
import { specsOf } from '../../engine/discover.ts';
import { isFixable, planFix } from '../../engine/fix.ts';
import { isAboutChange } from '../../guard/judge/findings.ts';
import { toDiagnostic, toRange } from './diagnostics.ts';
import type { OpenFile } from './projects.ts';
import { COMMANDS } from './protocol.ts';

export const ACTION_KINDS = { one: CodeActionKind.QuickFix, all: `${CodeActionKind.SourceFixAll}.specgate` };

/** A quick fix for each finding on the request's lines, and one action that does to the file what `fix` would. */
export async function codeActions(file: OpenFile, request: CodeActionParams): Promise<CodeAction[]> {
  const { textDocument, range, context } = request;
  const isWanted = (kind: string): boolean =>
    context.only?.some((only) => `${kind}.`.startsWith(`${only}.`)) ?? true;
  const findings = await file.project.findingsIn(file.path);
  const here = findings.filter(
    ({ line, endLine }) => line <= range.end.line + 1 && endLine > range.start.line,
  );
  const actions = isWanted(ACTION_KINDS.one)
    ? [
        ...here.filter(({ edits }) => edits).map((finding) => quickFix(finding, textDocument.uri)),
        ...settlements(here.filter(isAboutChange), textDocument.uri),
      ]
    : [];
  // Editors ask at every move of the cursor, and working out all fixes takes several checks.
  if (!isWanted(ACTION_KINDS.all) || !(context.only ? findings : here).some(isFixable)) return actions;
  const edits = await allFixes(file);
  const edit = { changes: { [textDocument.uri]: edits } };
  return edits.length > 0
    ? [...actions, { title: 'Apply all safe specgate fixes', kind: ACTION_KINDS.all, edit }]
    : actions;
}

function quickFix(finding: Finding, uri: string): CodeAction {
  const { rule, fix, edits = [] } = finding;
  const isSafe = isFixable(finding);
  return {
    title: `${isSafe ? 'Fix' : 'Suggestion for'} ${rule}${fix === undefined ? '' : `: ${clip(collapseSpace(fix))}`}`,
    kind: ACTION_KINDS.one,
    isPreferred: isSafe,
    diagnostics: [toDiagnostic(finding)],
    edit: { changes: { [uri]: edits.map((edit) => ({ range: toRange(edit), newText: edit.text })) } },
  };
}

/** Both only open a question. */
function settlements(findings: readonly Finding[], uri: string): CodeAction[] {
  const diagnostics = findings.filter(({ severity }) => severity !== 'info').map(toDiagnostic);
  if (diagnostics.length === 0) return [];
  return [
    { title: 'Approve the changes to this file…', command: COMMANDS.approve },
    { title: 'Restore the guarded parts of this file…', command: COMMANDS.restore },
  ].map(({ title, command }) => ({
    title,
    kind: ACTION_KINDS.one,
    diagnostics,
    command: { title, command, arguments: [{ uri }] },
  }));
}

async function allFixes({ project, path }: OpenFile): Promise<TextEdit[]> {
  const checker = await project.checker();
  const plan = checker && (await planFix(checker, await checker.checkAll(specsOf([path], checker.config))));
  const mended = plan?.files.find((each) => each.path === path);
  return mended ? lineEdits(Buffer.from(mended.before).toString(), Buffer.from(mended.after).toString()) : [];
}

/** Only the lines that differ, so that the cursor and marks stay where they are. */
function lineEdits(before: string, after: string): TextEdit[] {
  const edits: TextEdit[] = [];
  let line = 0;
  for (const { added, removed, count, value } of diffLines(before, after)) {
    const start = { line, character: 0 };
    if (!added) line += count;
    const last = edits.at(-1);
    if (added && last?.range.end.line === line) last.newText = value;
    else if (added || removed)
      edits.push({ range: { start, end: { line, character: 0 } }, newText: added ? value : '' });
  }
  return edits;
}
