import { capitalised, pascalCase } from '../../english/word-forms.ts';
import { annotationLines } from '../../trace/annotations.ts';
import { type Emitter, template } from './emitter.ts';
import { comments, indented, type Syntax, sizedNumber, statements, stringLiteral } from './syntax.ts';

const SYNTAX: Syntax = {
  nothing: 'null',
  number: (value) => sizedNumber(value, 'L'),
  string: stringLiteral,
  list: (items) => `Items(${items.join(', ')})`,
  record: (entries) => `Record(${entries.flat().join(', ')})`,
  member: capitalised,
  declare: (name, value) => `var ${name} = ${value}`,
  send: (args) => `Send(${args})`,
  end: ';',
};

export const xunit: Emitter = {
  comment: '//',
  // A project compiles every .cs file below it, except in folders whose names start with a dot.
  defaultFolder: '.specgate/tests',
  fileName: (suite) => `${suite}.cs`,
  testFile: /Tests?\.cs$/,
  supportName: 'SpecSupport.cs',
  support: () => template('Support.cs'),
  suite({ name, tests }) {
    const methods = tests.flatMap(({ title, requirements, exercises, steps }) => [
      '',
      ...comments('//', annotationLines(requirements, exercises)),
      '[Fact]',
      ...requirements.map(({ reference }) => `[Trait("Requirement", ${stringLiteral(reference)})]`),
      `public void ${pascalCase(title)}()`,
      '{',
      ...indented('    ', statements(steps, SYNTAX)),
      '}',
    ]);
    return [
      'using Xunit;',
      '',
      'namespace Specgate;',
      '',
      '[Collection("Specgate")]',
      `public class ${name} : SpecSupport`,
      '{',
      ...indented('    ', methods.slice(1)),
      '}',
    ];
  },
};
