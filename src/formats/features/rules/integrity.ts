import { repeats } from '../../../core/collections.ts';
import { CONFIG_FILE } from '../../../core/config.ts';
import type { Problem, Rule } from '../../../core/rule.ts';
import { quote } from '../../../core/words.ts';
import { type JsonNode, member, placeOf } from '../../../syntax/json.ts';
import type { Feature } from '../read/list.ts';
import { type FeaturesModel, placeIn } from '../read/model.ts';
import { PASSES, reopening } from '../read/progress.ts';
import { listOf, VALID_LIST } from './examples.ts';

const NAMES_GOALS = '{ "paths": { "features": ["goals.json"] } }\n';

const json: Rule<FeaturesModel> = {
  id: 'features/json',
  level: 'error',
  summary: 'A feature list is plain JSON, without comments or trailing commas.',
  reason: 'The tools and agents that read the list use a strict parser, and stop at the first fault.',
  examples: {
    bad: { 'features.json': '{ "features": [{ "id": "export", "passes": false },] }\n' },
    good: VALID_LIST,
  },
  check: ({ file, faults }) =>
    faults.map((fault) => ({
      ...fault,
      subject: `${fault.message} ${file.lineText(file.lineAt(fault.start))}`,
    })),
};

const notAList: Rule<FeaturesModel> = {
  id: 'features/not-a-list',
  level: 'error',
  summary: 'A file that "paths.features" names holds an array of features.',
  reason: 'In any other file there is nothing to check or to guard, though the config says that there is.',
  examples: {
    bad: { 'goals.json': '{ "export": "to do" }\n', [CONFIG_FILE]: NAMES_GOALS },
    good: { 'goals.json': VALID_LIST['features.json'] ?? '', [CONFIG_FILE]: NAMES_GOALS },
  },
  *check({ file, faults, containers, strayStories }) {
    if (strayStories || faults.length > 0 || containers.length > 0) return;
    yield {
      file,
      start: 0,
      message: 'The config names this file as a feature list, but it holds no array of features.',
      subject: 'list',
      fix: `Put the features in an array at the top or under "features", or take the file out of "paths.features".`,
    };
  },
};

const duplicateKey: Rule<FeaturesModel> = {
  id: 'features/duplicate-key',
  level: 'error',
  summary: 'No object has the same key twice.',
  reason: 'Parsers keep only the last value, so a reader and a program see different features.',
  examples: {
    bad: { 'features.json': '[{ "id": "export", "passes": false, "passes": true }]\n' },
    good: VALID_LIST,
  },
  check: ({ file, duplicateKeys, needsTests }) =>
    duplicateKeys.map((key) => ({
      ...placeOf(file, key),
      message: `Found the key ${quote(key.value)} twice in one object; only the last counts.`,
      subject: `${key.parent?.parent?.children?.[0]?.children?.[1]?.value} ${key.value}`,
      fix: 'Keep one of the two.',
      // JSON has no comments, so people write them under keys such as "//" and "_comment".
      certainty: needsTests || !/^[/_#$]/.test(key.value) ? undefined : 'not-checked',
    })),
};

const duplicateId: Rule<FeaturesModel> = {
  id: 'features/duplicate-id',
  level: 'error',
  summary: 'No two features have the same id.',
  reason: 'Dependencies, commits and progress notes name a feature by its id.',
  examples: { bad: listOf({}, {}), good: listOf({}, { id: 'import' }) },
  *check(list) {
    for (const { first, repeat } of repeats(list.features, (feature) => feature.id)) {
      yield {
        ...placeIn(list, repeat),
        message: `Found the id ${quote(repeat.name)} again; line ${list.file.lineAt(placeIn(list, first).start)} has it first.`,
        subject: `${repeat.id} ${repeat.label}`,
        fix: 'Give this feature an id of its own.',
        // Each phase or milestone may count from 1.
        certainty: list.needsTests || first.node.parent === repeat.node.parent ? undefined : 'doubtful',
      };
    }
  },
};

const passesType: Rule<FeaturesModel> = {
  id: 'features/passes',
  level: 'error',
  summary: '"passes" is true or false. Leaving it out is a warning.',
  reason: 'Any other value, such as "false" in quotes, is true to one tool and false to the next.',
  examples: { bad: listOf({ passes: 'yes' }), good: VALID_LIST },
  *check(list) {
    for (const feature of list.features) {
      const { key } = list.progress;
      const passes = feature.progress;
      // Projects have words of their own for work under way.
      const type = list.progress.notDone === 'false' ? 'boolean' : 'string';
      if (feature.node.type !== 'object' || passes?.type === type) continue;
      const found = passes ? `"${key}" is ${describeType(passes)}` : `there is no "${key}" field`;
      yield {
        ...placeIn(list, feature, passes),
        message: `In ${quote(feature.name)}, ${found}; expected ${type === 'boolean' ? 'true or false' : 'a word such as "done"'}.`,
        subject: feature.name,
        cause: passes?.type ?? 'absent',
        fix: reopening(list.progress),
        certainty: passes && list.progress === PASSES ? undefined : 'doubtful',
      };
    }
  },
};

const wrongType: Rule<FeaturesModel> = {
  id: 'features/type',
  level: 'error',
  summary: 'A feature is an object; its steps, tests and dependencies are arrays of strings.',
  reason: 'A value of another type is skipped or misread by whatever works through the list.',
  examples: { bad: listOf({ steps: 'Export the orders' }), good: VALID_LIST },
  check: (list) => list.features.flatMap((feature) => [...typeProblems(list, feature)]),
};

function* typeProblems(list: FeaturesModel, feature: Feature): Iterable<Problem> {
  const problem = (what: string, node: JsonNode, expected: string): Problem => ({
    ...placeIn(list, feature, node),
    message: `In ${quote(feature.name)}, ${what} is ${describeType(node)}; expected ${expected}.`,
    subject: `${feature.name} ${what} ${node.value}`,
    cause: `${what} ${node.type}`,
    fix: `Write ${what} as ${expected}.`,
  });

  // Only features.json has a fixed shape. Other tools' lists vary, and a person has to judge those.
  const certainty = list.needsTests ? undefined : 'doubtful';
  if (feature.node.type !== 'object') yield { ...problem('the entry', feature.node, 'an object'), certainty };
  for (const key of ['id', 'name', 'title', 'description']) {
    const node = member(feature.node, key);
    const isAllowed = node?.type === 'string' || (key === 'id' && node?.type === 'number');
    if (node && !isAllowed) yield { ...problem(`"${key}"`, node, 'a string'), certainty };
  }
  for (const field of [feature.steps, feature.tests, feature.dependencies]) {
    // Only the agent reads these fields of such a list, and it takes a string or an object as well.
    if (!field || !list.needsTests) continue;
    if (field.node.type !== 'array') {
      yield problem(`"${field.key}"`, field.node, 'an array');
      continue;
    }
    for (const { node } of field.entries) {
      const isAllowed = node.type === 'string' || (field === feature.dependencies && node.type === 'number');
      if (!isAllowed) yield problem(`an entry of "${field.key}"`, node, 'a string');
    }
  }
}

function describeType(node: JsonNode): string {
  if (node.type === 'string') return `the string ${quote(node.value)}`;
  return node.type === 'array' || node.type === 'object' ? `an ${node.type}` : String(node.value);
}

export const integrityRules: Rule<FeaturesModel>[] = [
  json,
  notAList,
  duplicateKey,
  duplicateId,
  passesType,
  wrongType,
];
