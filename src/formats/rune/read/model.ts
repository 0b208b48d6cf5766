import { UnreadableFile } from '../../../core/errors.ts';
import type { LoadContext } from '../../../core/format.ts';
import { LIMITS } from '../../../core/limits.ts';
import type { Problem } from '../../../core/rule.ts';
import type { TextFile } from '../../../core/text-file.ts';
import { clip } from '../../../core/words.ts';
import { isEmptyRuneFile, isMarkdown } from '../discover.ts';
import { readBehavior } from '../rules/logic/behavior.ts';
import { callablesNamed } from '../rules/logic/binding.ts';
import { readTestCase, type TestCase } from '../rules/logic/test-case.ts';
import type { Flow, Trace } from '../rules/logic/trace.ts';
import { traceTests } from '../rules/logic/trace-tests.ts';
import type { Callable, Signature } from './signature/callable.ts';
import { readSignature } from './signature/read.ts';
import { isTemplate } from './template.ts';
import { type Item, itemsOf, LIST_FIELDS, type WrittenSpec } from './written.ts';

export interface RuneSpec extends WrittenSpec, Flow {
  file: TextFile;
  name: string;
  isYaml: boolean;
  isStrict: boolean;
  isTemplate: boolean;
  /** Absent without a SIGNATURE. */
  signature?: Signature;
  /** Empty unless the signature is valid. */
  callables: Callable[];
  parameters: ReadonlySet<string>;
  tests: TestCase[];
  traces: Trace[];
  /** A test with no call may cover anything, so beside it no rule is proven untested. */
  hasUnreadTests: boolean;
}

export interface RuneModel {
  file: TextFile;
  form: 'yaml' | 'markdown';
  specs: RuneSpec[];
  faults: Problem[];
  prose?: string;
}

export async function loadRune(
  path: string,
  { files, profile }: LoadContext,
): Promise<RuneModel | undefined> {
  const file = await files.read(path);
  if (!file) return undefined;
  const form = isMarkdown(path) ? 'markdown' : 'yaml';
  if (isEmptyRuneFile(file)) return { file, form, specs: [], faults: [] };
  const written =
    form === 'markdown'
      ? (await import('./markdown-form.ts')).readMarkdownForm(file)
      : (await import('./yaml-form.ts')).readYamlForm(file);
  if (written.specs.length === 0) return undefined;
  const specs = await Promise.all(written.specs.map((spec) => analyse(file, spec, profile === 'strict')));
  return { ...written, file, form, specs };
}

async function analyse(file: TextFile, written: WrittenSpec, isStrict: boolean): Promise<RuneSpec> {
  refuseLongLists(file, written);
  const textOf = (field: string): string | undefined => itemsOf(written, field)[0]?.text;
  const [source, unfilled] = [textOf('SIGNATURE'), isTemplate(written)];
  const signature = source === undefined || unfilled ? undefined : await readSignature(source, written);
  const callables = signature?.status === 'valid' ? signature.callables : [];
  const language = signature?.language ?? '';
  const declared = callables[0]?.constructs ?? callables[0]?.name;
  const title = /^[\w.?!]+$/.test(written.heading ?? '') ? written.heading : undefined;
  const guessed = /([\w?!]{1,80})\(/.exec(source?.slice(0, 500) ?? '')?.[1];
  const name = clip(
    textOf('META.NAME') ?? textOf('RUNE') ?? declared ?? guessed ?? title ?? written.heading ?? 'unnamed',
  );

  const parameters = new Set(
    callables.flatMap((each) => each.parameters.map((parameter) => parameter.name)).filter(Boolean),
  );
  const flow = {
    rules: readBehavior(itemsOf(written, 'BEHAVIOR'), parameters, language),
    isClass: new Set(callables.map((each) => each.name)).size > 1,
  };
  const isDeclared = (word: string): boolean =>
    callables.length > 0
      ? callablesNamed(word, callables, language).length > 0
      : [name, guessed, textOf('RUNE')].includes(word);
  const tests = withoutCaptions(itemsOf(written, 'TESTS')).map((item) => readTestCase(item, isDeclared));
  refuseManyCalls(file, tests);
  const traces = traceTests(tests, { ...written, ...flow, callables, language });
  return {
    ...written,
    ...flow,
    file,
    name,
    language: signature?.language,
    isYaml: !isMarkdown(file.path),
    isStrict,
    isTemplate: unfilled,
    signature,
    callables,
    parameters,
    tests,
    traces,
    hasUnreadTests: new Set(traces.map((trace) => trace.test)).size < tests.length,
  };
}

/** An item with no call is the caption of the tests nested in it, or a note on the test that holds it. */
function withoutCaptions(items: readonly Item[]): Item[] {
  const hasCall = (item?: Item): boolean => item?.text.includes('(') ?? false;
  const holders = new Set(items.map((item) => item.parent));
  return items
    .filter((item) => hasCall(item) || !(holders.has(item) || hasCall(item.parent)))
    .map((item) => ({ ...item, group: `${item.parent?.text ?? ''} ${item.group ?? ''}` }));
}

/** Every test is tried on every rule, so both are bounded. */
function refuseLongLists(file: TextFile, spec: WrittenSpec): void {
  for (const field of LIST_FIELDS) {
    const excess = itemsOf(spec, field)[LIMITS.runeListEntries];
    if (!excess) continue;
    const message = `Found more than the limit of ${LIMITS.runeListEntries} entries in ${field}.`;
    throw new UnreadableFile(file.path, message, file.lineAt(excess.start));
  }
}

function refuseManyCalls(file: TextFile, tests: readonly TestCase[]): void {
  const excess = tests.flatMap((test) => test.calls.map(() => test))[LIMITS.runeCalls];
  if (!excess) return;
  const message = `Found more than the limit of ${LIMITS.runeCalls} calls in TESTS.`;
  throw new UnreadableFile(file.path, message, file.lineAt(excess.start));
}
