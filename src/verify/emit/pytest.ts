import { capitalised, snakeCase } from '../../english/word-forms.ts';
import { annotationLines } from '../../trace/annotations.ts';
import { HELPERS } from '../plan/plan.ts';
import { type Emitter, template } from './emitter.ts';
import { indented, keyed, type Syntax, statements, stringLiteral } from './syntax.ts';

const SYNTAX: Syntax = {
  nothing: 'None',
  boolean: (value) => capitalised(String(value)),
  string: stringLiteral,
  list: (items) => `[${items.join(', ')}]`,
  record: (entries) => `{${keyed(entries)}}`,
  member: snakeCase,
  variable: snakeCase,
  declare: (name, value) => `${name} = ${value}`,
  send: (args) => `send(${args})`,
  end: '',
};

export const pytest: Emitter = {
  comment: '#',
  defaultFolder: 'src/test/specgate',
  fileName: (suite) => `test_${snakeCase(suite).replace(/_test$/, '')}.py`,
  testFile: /^test_\w+\.py$/,
  supportName: 'spec_support.py',
  support: () => template('support.py'),
  suite({ name, tests }) {
    const methods = tests.flatMap(({ title, requirements, exercises, steps }) => {
      const references = requirements.map(({ reference }) => stringLiteral(reference)).join(', ');
      const docstring = annotationLines(requirements, exercises).map((line) =>
        stringLiteral(line).slice(1, -1),
      );
      return [
        '',
        ...(references ? [`@pytest.mark.requirement(${references})`] : []),
        `def test_${snakeCase(title)}(self):`,
        ...indented('    ', ['"""', ...docstring, '"""', ...statements(steps, SYNTAX)]),
      ];
    });
    return [
      'import pytest',
      '',
      `from spec_support import ${[...HELPERS, 'send'].sort().join(', ')}`,
      '',
      '',
      `class ${name}:`,
      ...indented('    ', ['__test__ = True', ...methods]),
    ];
  },
};
