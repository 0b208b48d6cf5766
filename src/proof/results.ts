import { XMLParser } from 'fast-xml-parser';
import type { Parsed, TestResult } from './runners/read/json.ts';

// The JSON readers stand apart, so that a run that needs no XML does not load its parser.
export {
  jsonLines,
  readGoEvents,
  readJestJson,
  readNodeEvents,
  type TestResult,
} from './runners/read/json.ts';

const xml = new XMLParser({
  ignoreAttributes: false,
  attributeNamePrefix: '@',
  alwaysCreateTextNode: true,
  parseTagValue: false,
  htmlEntities: true,
});

function elementsNamed(node: unknown, name: string): Parsed[] {
  if (typeof node !== 'object' || node === null) return [];
  return Object.entries(node).flatMap(([key, child]) => (key === name ? child : elementsNamed(child, name)));
}

export function readJUnitXml(text: string): TestResult[] {
  return elementsNamed(xml.parse(text), 'testcase').map((test) => {
    const [failure] = [test.failure ?? test.error].flat();
    return {
      suite: test['@classname'] ?? '',
      name: test['@name'] ?? '',
      outcome: failure ? 'failed' : test.skipped ? 'skipped' : 'passed',
      message: failure?.['#text'] || failure?.['@message'] || '',
    };
  });
}

export function readTrx(text: string): TestResult[] {
  return elementsNamed(xml.parse(text), 'UnitTestResult').map((test) => {
    const parts = String(test['@testName']).split('.');
    return {
      name: parts.pop() ?? '',
      suite: parts.join('.'),
      outcome:
        test['@outcome'] === 'Passed' ? 'passed' : test['@outcome'] === 'NotExecuted' ? 'skipped' : 'failed',
      message: elementsNamed(test, 'Message')[0]?.['#text'] ?? '',
    };
  });
}
