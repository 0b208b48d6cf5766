import { camelCase } from '../../english/word-forms.ts';
import { annotationLines } from '../../trace/annotations.ts';
import { type Emitter, template } from './emitter.ts';
import {
  comments,
  displayName,
  indented,
  type Syntax,
  sizedNumber,
  statements,
  stringLiteral,
} from './syntax.ts';

const NOT_ASCII = /[^ -~]/g;

/** ASCII, so that it compiles the same under every default encoding. */
const string = (text: string): string => stringLiteral(text, NOT_ASCII);

const SYNTAX: Syntax = {
  nothing: 'null',
  number: (value) => sizedNumber(value, 'L'),
  string,
  list: (items) => `list(${items.join(', ')})`,
  record: (entries) => `object(${entries.flat().join(', ')})`,
  declare: (name, value) => `var ${name} = ${value}`,
  send: (args) => `send(${args})`,
  end: ';',
};

/** The package that the folder has below a source root such as src/test/java, or '' for none. */
export function javaPackage(folder: string): string {
  return /(?:^|\/)java\/([A-Za-z_]\w*(?:\/[A-Za-z_]\w*)*)$/.exec(folder)?.[1]?.replaceAll('/', '.') ?? '';
}

function packageLines(folder: string): string[] {
  return javaPackage(folder) ? [`package ${javaPackage(folder)};`, ''] : [];
}

export const junit5: Emitter = {
  comment: '//',
  defaultFolder: 'src/test/java/specgate',
  fileName: (suite) => `${suite}.java`,
  testFile: /Test\.java$/,
  supportName: 'SpecSupport.java',
  support: (folder) => [...packageLines(folder), template('Support.java')].join('\n'),
  suite({ name, tests }, folder) {
    const methods = tests.flatMap((test) => [
      '',
      // Java reads a Unicode escape even in a comment, where one for a line end would start code.
      ...comments('//', annotationLines(test.requirements, test.exercises)).map((line) =>
        line.replaceAll('\\', '\\\\'),
      ),
      '@Test',
      `@DisplayName(${string(displayName(test))})`,
      `void ${camelCase(test.title)}() {`,
      ...indented('    ', statements(test.steps, SYNTAX)),
      '}',
    ]);
    return [
      ...packageLines(folder),
      'import org.junit.jupiter.api.DisplayName;',
      'import org.junit.jupiter.api.Test;',
      '',
      `class ${name} extends SpecSupport {`,
      ...indented('    ', methods),
      '}',
    ];
  },
};
