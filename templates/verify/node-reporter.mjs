import { resolve } from 'node:path';

/** Gives each test's outcome as a line of JSON. Node's JUnit reporter garbles quotes in messages. */
export default async function* report(events) {
  const open = [];
  for await (const { type, data } of events) {
    if (type === 'test:stderr') yield `${JSON.stringify({ log: data.message, suite: resolve(data.file) })}\n`;
    if (type === 'test:start') {
      open.length = data.nesting;
      if (open.at(-1)) open.at(-1).hasChildren = true;
      open.push({ name: data.name });
    }
    if (type !== 'test:pass' && type !== 'test:fail') continue;
    const { error, type: kind } = data.details;
    const isSkipped = data.skip !== undefined || data.todo !== undefined;
    const outcome = isSkipped ? 'skipped' : type === 'test:pass' ? 'passed' : 'failed';
    const isGroup = kind === 'suite' || open[data.nesting]?.hasChildren;
    if (error?.failureType === 'subtestsFailed' || (isGroup && outcome === 'passed')) continue;
    // A file that fails outside its tests, or has none, is reported as a test that bears its name.
    const isFile = data.nesting === 0 && resolve(data.name) === data.file;
    const result = {
      suite: data.file,
      name: isFile ? data.file : data.name,
      parents: open.slice(0, data.nesting).map((parent) => parent?.name),
      outcome,
      message: error?.cause?.message ?? error?.message ?? '',
      stack: error?.cause?.stack,
    };
    yield `${JSON.stringify(result)}\n`;
  }
}
