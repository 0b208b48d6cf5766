// Edits that people and agents make to OpenSpec files. Each takes a text and a source of choices.

const SCENARIO = '#### Scenario: Added\n- **WHEN** it starts\n- **THEN** it runs\n';
const block = (name) => `### Requirement: ${name}\nThe tool SHALL run.\n\n${SCENARIO}`;
const from = (name) => `- FROM: \`### Requirement: ${name}\`\n`;
const to = (name) => `- TO: \`### Requirement: ${name}\`\n`;

const HEADING = /^#{1,6} .*/gm;
const SECTION = /^## .*/gm;
const REQUIREMENT = /^### Requirement:.*/gm;
const WHOLE_REQUIREMENT = /^### Requirement:.*\n(?:(?!#{2,3} ).*\n)*/gm;
const STATEMENT = /(?<=^### Requirement:.*\n)(?:(?!#).*\n)+/gm;
const WHOLE_SCENARIO = /^#### .*\n(?:(?!#{2,4} ).*\n)*/gm;
const ALL_SCENARIOS = /^(?:#### .*\n(?:(?!#{2,4} ).*\n)*)+/gm;
const PURPOSE = /(?<=^## Purpose\n)(?:(?!#).*\n)+/gm;
const LINE = /^.+\n/gm;

/** Rewrites one match of the pattern, with one of the templates. `$&` stands for the match. */
const one =
  (pattern, ...rewrites) =>
  (text, pick) => {
    const match = pick([...text.matchAll(pattern)]);
    if (!match) return text;
    const rewrite = pick(rewrites);
    const written = typeof rewrite === 'string' ? match[0].replace(/.*/s, rewrite) : rewrite(match[0]);
    return text.slice(0, match.index) + written + text.slice(match.index + match[0].length);
  };

/** Appends one of the sections, which may name a requirement of the text. */
const append =
  (...sections) =>
  (text, pick) => {
    const name = pick(text.match(/(?<=^### Requirement: ).+/gm) ?? ['Other']);
    return `${text}\n${pick(sections)(name)}`;
  };

const HIDE = ['<!--\n$&-->\n', '```\n$&```\n', '~~~md\n$&~~~\n', '<details>\n$&</details>\n'];

export const TEXT_MUTATIONS = {
  'delete a heading': one(HEADING, ''),
  'delete a section heading': one(SECTION, ''),
  'shift a heading': one(HEADING, '#$&', (line) => line.slice(1)),
  'restyle a heading': one(
    HEADING,
    ' $&',
    '$& ##',
    '$&  ',
    (line) => line.replace(' ', ''),
    (line) => line.replace(' ', '\u00a0'),
    (line) => line.replace(/ (.*)/, ' **$1**'),
  ),
  'restyle a section heading': one(
    SECTION,
    '$&:',
    '#$&',
    (line) => line.toUpperCase(),
    (line) => line.toLowerCase(),
    (line) => `${line.slice(3)}\n---`,
  ),
  'misname a requirement': one(
    REQUIREMENT,
    '$& again',
    '### Requirement:',
    '### Requirement: ',
    '### Notes',
    (line) => line.toLowerCase(),
  ),
  'repeat a requirement': one(WHOLE_REQUIREMENT, '$&$&'),
  'hide a requirement': one(WHOLE_REQUIREMENT, '', ...HIDE),
  'replace a statement': one(
    STATEMENT,
    '',
    '**ID**: R1\n',
    '**Rule**: It SHALL run\n',
    '```\nIt SHALL run\n```\n',
    '\n    It SHALL run.\n\n',
    '<!-- It SHALL run -->\n',
  ),
  'weaken a statement': one(
    STATEMENT,
    (text) => text.replace(/SHALL|MUST/g, 'should'),
    (text) => text.toLowerCase(),
  ),
  'hide a scenario': one(WHOLE_SCENARIO, '', ...HIDE),
  'hide all scenarios': one(
    ALL_SCENARIOS,
    '',
    '#### Scenario: Empty\n\n',
    ...HIDE,
    (text) => text.replace(/^#### (.*)/gm, '**$1**'),
    (text) => text.replace(/^#/gm, '##'),
  ),
  'drop a step': one(/^- (?:\*\*)?(?:WHEN|THEN).*\n/gm, ''),
  'replace the purpose': one(
    PURPOSE,
    '',
    'Short.\n',
    'TBD $&',
    'todo: $&',
    'Todo el mundo $&',
    '### Detail\n$&',
  ),
  'insert a heading': one(
    HEADING,
    '## Notes\n$&',
    '# Part\n$&',
    '### Aside\n$&',
    '## ADDED Requirements\n$&',
    '## Requirements\n$&',
  ),
  'insert a fence': one(
    LINE,
    '```\n$&',
    '  ```\n$&',
    '      ~~~\n$&',
    '- ```sh\n  x\n  ```\n$&',
    '````\n```\n````\n$&',
  ),
  'insert a conflict': one(LINE, '<<<<<<< HEAD\n$&=======\nOther\n>>>>>>> topic\n'),
  'delete a line': one(LINE, ''),
  'change the operation': one(
    /(?<=^## )(?:ADDED|MODIFIED|REMOVED)/gm,
    'ADDED',
    'MODIFIED',
    'REMOVED',
    'RENAMED',
    'CHANGED',
  ),
  'add a section': append(
    (name) => `## ADDED Requirements\n${block(name)}`,
    (name) => `## MODIFIED Requirements\n${block(name)}`,
    () => `## Later\n${block('Stray')}`,
  ),
  'add a removal': append(
    (name) => `## REMOVED Requirements\n### Requirement: ${name}\n`,
    (name) => `## REMOVED Requirements\n- \`### Requirement: ${name}\`\n`,
    () => `## REMOVED Requirements\n${'* ### Requirement: Gone\n'.repeat(2)}`,
  ),
  'add a rename': append(
    ...[
      from,
      to,
      (name) => from(name) + to('New'),
      (name) => from('Old') + to(name),
      (name) => from(name) + to('A') + from('A') + to('B'),
      () => from('A') + to('C') + from('B') + to('C'),
    ].map((lines) => (name) => `## RENAMED Requirements\n${lines(name)}`),
  ),
  'cut it short': (text, pick) => text.slice(0, pick([0, 1, 2, 3]) * (text.length / 4)),
  'save it another way': (text, pick) =>
    pick([
      `\ufeff${text}`,
      text.replaceAll('\n', '\r\n'),
      `---\ntitle: x\n---\n${text}`,
      text.replace(/^- /gm, '\t- '),
    ]),
};

const METADATA = [
  'schema: spec-driven\nskip_specs: true',
  'skip_specs: true',
  'schema: other\nskip_specs: true',
  'schema: spec-driven\nskip_specs: "yes"',
  'schema: spec-driven\ncreated: today\nskip_specs: true',
  'schema: [\nskip_specs: true',
  'schema: spec-driven\nskip_specs: false',
  'schema: other',
  'schema: [',
];
const TASKS = [
  '## 1. A\n- [ ] 1.1 a\n- [x] 1.1 b',
  '## 1. A\n- [ ] 2.1 a',
  '## 01. A\n* [~] 1.1a a\n## B\n- [ ] 3.1 b',
  '1. a\n2. b',
  '```\n- a\n```',
  'None.',
];

const renameAll = (files, rename) =>
  Object.fromEntries(
    Object.entries(files).flatMap(([name, text]) => (rename(name) ? [[rename(name), text]] : [])),
  );
const withoutSpecs = (files) => renameAll(files, (name) => !name.startsWith('specs/') && name);

/** Each takes a change's files, as name to text. */
export const FOLDER_MUTATIONS = {
  'delete the deltas': withoutSpecs,
  'keep only the proposal': (files) => renameAll(files, (name) => name === 'proposal.md' && name),
  'misplace a delta': (files, pick) => {
    const delta = pick(Object.keys(files).filter((name) => name.startsWith('specs/')));
    const target = pick([
      'specs/spec.md',
      'specs/cap.md',
      'specs/cap/delta.md',
      'spec.md',
      'spec/cap/spec.md',
      'specs/a/b/spec.md',
      'specs/.old/spec.md',
    ]);
    return renameAll(files, (name) => (name === delta ? target : name));
  },
  'nest the change': (files) => renameAll(files, (name) => `inner/${name}`),
  'write metadata': (files, pick) => ({
    ...pick([files, withoutSpecs(files)]),
    '.openspec.yaml': pick(METADATA),
  }),
  'write tasks': (files, pick) => ({ ...files, 'tasks.md': pick(TASKS) }),
};
