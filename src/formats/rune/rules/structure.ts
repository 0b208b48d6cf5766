import type { Problem } from '../../../core/rule.ts';
import { nearest, quote } from '../../../core/words.ts';
import type { RuneModel } from '../read/model.ts';
import { itemsOf, REQUIRED_FIELDS } from '../read/written.ts';
import { type Check, eachSpec, labelOf } from './check.ts';
import { breaking, VALID_MARKDOWN } from './examples.ts';

const CONTENTS = {
  SIGNATURE: "the function's declaration",
  INTENT: 'one to three sentences on what it does',
  BEHAVIOR: 'a list of "WHEN condition THEN action" rules',
  TESTS: 'at least three tests, such as "f(1) == 2"',
};

export const requiredFields: Check = {
  id: 'rune/S1',
  level: 'error',
  title: 'Required fields present',
  summary: 'A spec has SIGNATURE, INTENT, BEHAVIOR and TESTS, and none is empty.',
  reason: 'Whatever a spec leaves out, the agent makes up.',
  examples: breaking(/INTENT.*\n/, ''),
  check: eachSpec([], function* (spec) {
    for (const field of REQUIRED_FIELDS) {
      const label = labelOf(spec, field);
      if (label && itemsOf(spec, field).length > 0) {
        // Markdown labels are S4's concern. To a YAML reader, a key in another case is another key.
        if (label.text === label.text.toUpperCase() || !spec.isYaml) continue;
        const rewrites = [
          {
            start: label.start,
            end: label.end,
            text: field,
            safe: spec.file.text.startsWith(label.text, label.start),
          },
        ];
        yield {
          at: label,
          message: `Found the key ${quote(label.text)}; expected ${field} in capitals.`,
          subject: `${field} case`,
          fix: `${field}:`,
          rewrites,
          certainty: 'doubtful',
        };
        continue;
      }
      const misspelt = label ? undefined : labelOf(spec, nearest(field, spec.fields.keys(), 0.3) ?? '');
      const found = label
        ? `an empty ${field}`
        : `no ${field}${misspelt ? `, only ${quote(misspelt.text)}` : ''}`;
      yield {
        at: label ?? misspelt,
        message: `Found ${found} in ${quote(spec.name)}; the field is required.`,
        subject: field,
        fix: misspelt ? `Rename it to ${field}.` : `Add ${field} with ${CONTENTS[field]}.`,
      };
    }
  }),
};

export const metaHeader: Check = {
  id: 'rune/S2',
  level: 'error',
  form: 'yaml',
  title: 'YAML meta header valid',
  summary: 'A YAML spec has meta.name and meta.language.',
  reason: 'Tools find the function by its name, and read its signature by the language.',
  examples: breaking('  language: python\n', ''),
  check: eachSpec(
    [],
    (spec) =>
      Object.entries({ name: spec.name, language: spec.language ?? 'any' })
        .filter(([key]) => itemsOf(spec, `META.${key.toUpperCase()}`).length === 0)
        .map(([key, value]) => ({
          at: labelOf(spec, 'META'),
          message: `Found no meta.${key}; a YAML spec needs it.`,
          subject: key,
          fix: `Add "${key}: ${value}", indented, under "meta:".`,
        })),
    'yaml',
  ),
};

export const runeHeader: Check = {
  id: 'rune/S3',
  level: 'error',
  form: 'yaml',
  title: 'RUNE header matches meta.name',
  summary: 'The value of RUNE equals meta.name.',
  reason: 'With two names, nobody knows which function the spec describes.',
  examples: breaking('RUNE: ticket_price', 'RUNE: price_of_ticket'),
  check: eachSpec(
    ['META.NAME'],
    function* (spec) {
      const [[header], [name]] = [itemsOf(spec, 'RUNE'), itemsOf(spec, 'META.NAME')];
      if (!name || header?.text === name.text) return;
      const isHeaderRight = spec.callables.some((callable) => callable.name === header?.text);
      yield {
        at: header ?? labelOf(spec, 'RUNE') ?? name,
        message: `${header ? `RUNE says ${quote(header.text)}` : 'Found no RUNE header,'} but meta.name is ${quote(name.text)}.`,
        subject: 'header',
        fix: isHeaderRight ? `Rename meta.name to ${header?.text}, as in SIGNATURE.` : `RUNE: ${spec.name}`,
      };
    },
    'yaml',
  ),
};

const faultsOf =
  (form: RuneModel['form']) =>
  (model: RuneModel): Problem[] =>
    model.form === form && !model.specs.every((spec) => spec.isTemplate) ? model.faults : [];

export const markdownFormatting: Check = {
  id: 'rune/S4',
  level: 'error',
  form: 'markdown',
  title: 'Field names are bold and code is in backticks',
  summary: 'In Markdown, field names are bold, and the signature and tests are in backticks.',
  reason: 'Outside backticks, Markdown takes *, _ and <T> for markup and hides them.',
  examples: breaking('**INTENT:**', 'INTENT:', VALID_MARKDOWN),
  check: faultsOf('markdown'),
};

export const yamlSyntax: Check = {
  id: 'rune/S5',
  level: 'error',
  form: 'yaml',
  title: 'Valid YAML syntax',
  summary: 'A .rune file parses as YAML.',
  reason: 'No other tool can read it otherwise. The usual cause is ": " in an unquoted rule.',
  examples: breaking('"Age is negative"', '"Bad age: {age}"'),
  check: faultsOf('yaml'),
};
