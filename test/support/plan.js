import { TextFile } from '../../src/core/text-file.ts';
import { extractDesign } from '../../src/verify/design/extract.ts';
import { node } from '../../src/verify/emit/javascript.ts';
import { buildPlan } from '../../src/verify/plan/build.ts';

/** The plan for a design, given as Markdown or as `{ path, text }`, and for criteria. */
export async function planOf(design, ...criteria) {
  const { path = 'design.md', text: written = design } = design;
  const items = criteria.map((text) => ({
    id: '1.1',
    parentId: '1',
    reference: 'a#1.1',
    title: '',
    text,
    class: 'TESTABLE',
  }));
  const { suites, skips } = buildPlan(await extractDesign(new TextFile(path, written)), items);
  const tests = suites.filter(({ name }) => !name.startsWith('EndToEnd')).flatMap((suite) => suite.tests);
  const codeOf = (title) =>
    node.suite({ name: 'A', tests: tests.filter((each) => each.title === title) }).join('\n');
  return { suites, tests, skips, codeOf };
}
