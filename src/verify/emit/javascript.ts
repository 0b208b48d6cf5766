import { annotationLines } from '../../trace/annotations.ts';
import { HELPERS } from '../plan/plan.ts';
import { type Emitter, template } from './emitter.ts';
import { comments, displayName, indented, keyed, type Syntax, statements, stringLiteral } from './syntax.ts';

/** As a plain key, `__proto__` would set the object's prototype. */
function propertyName(key: string): string {
  return key === '"__proto__"' ? `[${key}]` : key.replace(/^"([A-Za-z_]\w*)"$/, '$1');
}

const SYNTAX: Syntax = {
  nothing: 'null',
  string: stringLiteral,
  list: (items) => `[${items.join(', ')}]`,
  record: (entries) => `{ ${keyed(entries.map(([key, value]) => [propertyName(key), value]))} }`,
  declare: (name, value) => `const ${name} = ${value}`,
  send: (args) => `await send(${args})`,
  end: ';',
};

/** The extension settles the module type, whatever the project's is. */
function emitter(preamble: string[], extension = 'cjs'): Emitter {
  return {
    comment: '//',
    defaultFolder: 'src/test/specgate',
    fileName: (suite) => `${suite}.test.${extension}`,
    testFile: /\.test\.[cm]?js$/,
    supportName: 'spec-support.cjs',
    support: () => template('support.cjs'),
    suite({ name, tests }) {
      const body = tests.flatMap((test, index) => [
        ...(index === 0 ? [] : ['']),
        ...comments('//', annotationLines(test.requirements, test.exercises)),
        `it(${stringLiteral(displayName(test))}, async () => {`,
        ...indented('  ', statements(test.steps, SYNTAX)),
        '});',
      ]);
      const helpers = [...HELPERS, 'send']
        .sort()
        .filter((each) => body.some((line) => line.includes(`${each}(`)));
      return [
        ...preamble,
        `const { ${helpers.join(', ')} } = require("./spec-support.cjs");`,
        '',
        `describe("${name}", () => {`,
        ...indented('  ', body),
        '});',
      ];
    },
  };
}

export const node: Emitter = emitter(['const { describe, it } = require("node:test");']);
export const jest: Emitter = emitter(['/* global describe, it */']);
export const vitest: Emitter = emitter(
  [
    'import { createRequire } from "node:module";',
    'import { describe, it } from "vitest";',
    '',
    'const require = createRequire(import.meta.url);',
  ],
  'mjs',
);
