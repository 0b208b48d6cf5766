/** Gives each test's outcome as a line of JSON. Node's JUnit reporter garbles quotes in messages. */
export default async function* report(events) {
  for await (const { type, data } of events) {
    if (type === 'test:stderr') yield `${JSON.stringify({ log: data.message })}\n`;
    if ((type !== 'test:pass' && type !== 'test:fail') || data.details.type === 'suite') continue;
    const { error } = data.details;
    if (error?.failureType === 'subtestsFailed') continue;
    const outcome = data.skip || data.todo ? 'skipped' : type === 'test:pass' ? 'passed' : 'failed';
    const message = error?.cause?.message ?? error?.message ?? '';
    yield `${JSON.stringify({ suite: data.file, name: data.name, outcome, message })}\n`;
  }
}
