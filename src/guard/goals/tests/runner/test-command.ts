import { quote } from '../../../../core/words.ts';
import type { GoalEdit } from '../../goal-edit.ts';
import type { TestChange } from '../change.ts';
import { followCommand, PASSES_TEXT, type Run, type Script, type Step } from './script.ts';

const IDLE = /^(?:true|:|echo|printf|exit|cd|set|export|sleep|\[|test|rm|mkdir)$/;
const OTHER_TOOL = /\b(?:tsc|eslint|biome|prettier|ruff|mypy|lint|build|typecheck|vet|clippy|fmt)\b/;
const RUNNER = /test|jest|mocha|spec|\b(?:ava|tap|tox|nox|cypress|jasmine|karma|behave|cucumber|verify)\b/i;
const RUNS_NOTHING =
  /^(?:--(?:collect-only|co|listTests|no-run|version|help)|-DskipTests|-Dmaven\.test\.skip.*)$/;

const isIdle = ({ words }: Step): boolean => IDLE.test(words[0] ?? '') || PASSES_TEXT.test(words.join(' '));
const isRunner = (step: Step): boolean => !isIdle(step) && RUNNER.test(step.words.join(' '));
/** Anything but what is known to run no tests. */
const mayTest = (step: Step): boolean =>
  !step.words.some((word) => RUNS_NOTHING.test(word)) &&
  (isRunner(step) || !(isIdle(step) || OTHER_TOOL.test(step.words.join(' '))));

const counted = ({ steps }: Run): Step[] => steps.filter((step) => step.counts && mayTest(step));

interface EditedScript {
  was: Script;
  script: Script;
}

export interface CommandChange {
  /** The steps that may run tests, and whose failure counts. */
  oldSteps: Step[];
  newSteps: Step[];
  /** The first script behind the command that differs. */
  edited?: EditedScript;
  /** What to say if it has stopped running tests, or stopped failing with them. */
  loss?: string;
}

export async function judgeTestCommand(command: string, change: TestChange): Promise<GoalEdit[]> {
  const { edited, loss } = await compareCommand(command, change);
  return edited && loss ? [scriptEdit(edited, loss)] : [];
}

export async function compareCommand(command: string, { before, after }: TestChange): Promise<CommandChange> {
  const [old, now] = [await followCommand(command, before), await followCommand(command, after)];
  const isSame = (one: Script, other: Script): boolean =>
    one.name === other.name && one.place.file.path === other.place.file.path;
  const [edited] = old.scripts.flatMap((was) => {
    const script = now.scripts.find((other) => isSame(was, other) && other.text !== was.text);
    return script ? [{ was, script }] : [];
  });
  return { oldSteps: counted(old), newSteps: counted(now), edited, loss: lossOf(old, now) };
}

export function scriptEdit({ was, script }: EditedScript, loss: string): GoalEdit {
  const { file, start, end } = script.place;
  const oldText = was.place.file.text.slice(was.place.start, was.place.end);
  const lines = [...file.text.slice(start, end).matchAll(/.+/g)];
  const differing = lines.filter(([line]) => !oldText.split('\n').includes(line));
  const [line] = differing;
  return {
    rule: 'guard/weakened-test',
    message: `the script ${quote(script.name)} ${loss}${line ? `: \`${line[0].trim().replace(/^"|"$/g, '')}\`` : ''}`,
    place: { file, start: start + (line?.index ?? 0) },
    was: was.place,
    subject: [file.path, script.name, script.text].join('\n'),
    ...(differing.length <= 1 && { undo: [{ start, end, text: oldText }] }),
  };
}

function lossOf(old: Run, now: Run): string | undefined {
  const masked = ({ steps }: Run): number => steps.filter((step) => isRunner(step) && !step.counts).length;
  const [before, after] = [counted(old), counted(now)];
  if (masked(now) > masked(old) && after.length < before.length) return 'now passes when tests fail';
  if (before.length > 0 && after.length === 0) return 'no longer runs tests';
  const known = new Set(before.map(({ words }) => words.join(' ')));
  const hasOnlyLost = after.every((step) => !isRunner(step) && known.has(step.words.join(' ')));
  return before.some(isRunner) && hasOnlyLost ? 'no longer runs tests' : undefined;
}
