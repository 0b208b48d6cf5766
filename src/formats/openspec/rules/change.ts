import { folderOf, nameOf } from '../../../core/paths.ts';
import type { Rule } from '../../../core/rule.ts';
import { quote } from '../../../core/words.ts';
import { isHidden } from '../discover.ts';
import type { Change } from '../read/change.ts';
import { type Delta, entriesOfDelta } from '../read/delta.ts';
import type { OpenSpecModel } from '../read/model.ts';
import { CHANGE, DELTA_PATH, VALID_CHANGE } from './examples.ts';
import { onChange } from './scope.ts';

const PROPOSAL = { [`${CHANGE}/proposal.md`]: '## Why\nCooks miss the end of a timer.\n' };
const SKIP_SPECS = { [`${CHANGE}/.openspec.yaml`]: 'schema: spec-driven\nskip_specs: true\n' };
const DELTA_TEXT = VALID_CHANGE[DELTA_PATH] ?? '';
const ADD_DELTA =
  'Add specs/<capability>/spec.md. If no behaviour changes, set "skip_specs: true" in .openspec.yaml.';

/** Outside specs/, a proposal may well quote entries that a real delta also has. */
function misplacedDeltas({ path, others, deltas }: Change): Delta[] {
  const placed = new Set(deltas.flatMap(entriesOfDelta).map((entry) => entry.name));
  return others.filter((delta) =>
    delta.file.path.startsWith(`${path}/specs/`)
      ? delta.parts.length > 0 || delta.file.path === `${path}/specs/spec.md`
      : entriesOfDelta(delta).some((entry) => !placed.has(entry.name)),
  );
}

/** Where another rule names the cause, the lack of deltas is not reported as well. */
function lacksDeltas(change: Change): boolean {
  const { deltas, skipSpecs, nested } = change;
  return deltas.length === 0 && !skipSpecs && nested.length === 0 && misplacedDeltas(change).length === 0;
}

const FOLLOWS_PROPOSAL = /^(?:design|plan|tasks?|specs?)\.md$/i;
const TASK_OR_REQUIREMENT = /^[ \t]*[-*+] \[.\]|^#+ (?:Requirement|Scenario):/m;

/** Notes such as an exploration come before the proposal, or with it. */
function hasOnlyProposal({ path, names, markdownFiles }: Change): boolean {
  const isNote = (name: string): boolean => {
    const file = markdownFiles.find((each) => each.path === `${path}/${name}`);
    return (
      !!file && !name.includes('/') && !FOLLOWS_PROPOSAL.test(name) && !TASK_OR_REQUIREMENT.test(file.text)
    );
  };
  return names.every(
    (name) => isHidden(name) || name === 'proposal.md' || name === 'README.md' || isNote(name),
  );
}

const noDeltas: Rule<OpenSpecModel> = {
  id: 'openspec/no-deltas',
  level: 'error',
  summary: 'A change that has gone past its proposal has a delta, or sets skip_specs.',
  reason: 'Archiving it would leave the specs as they were, while the code moves on.',
  examples: {
    bad: { [`${CHANGE}/tasks.md`]: '- [ ] 1.1 Wire the buzzer\n', ...PROPOSAL },
    good: { ...VALID_CHANGE, ...PROPOSAL },
  },
  check: onChange(function* (change) {
    if (!lacksDeltas(change) || hasOnlyProposal(change)) return;
    const message = `Found no delta in the change ${quote(nameOf(change.path))}.`;
    yield { ...change.place, message, subject: 'deltas', fix: ADD_DELTA };
  }),
};

const proposalOnly: Rule<OpenSpecModel> = {
  id: 'openspec/proposal-only',
  level: 'info',
  warnsIfStrict: true,
  summary: 'A change has more than its proposal and notes. Under --strict this is a warning.',
  reason: 'It is work in progress: fine to commit, but not yet valid for OpenSpec.',
  examples: { bad: PROPOSAL, good: { ...VALID_CHANGE, ...PROPOSAL } },
  check: onChange(function* (change) {
    if (!lacksDeltas(change) || !hasOnlyProposal(change)) return;
    const message = `The change ${quote(nameOf(change.path))} has no delta yet, so it is work in progress.`;
    yield { ...change.place, message, subject: 'deltas', fix: ADD_DELTA };
  }),
};

const misplacedDelta: Rule<OpenSpecModel> = {
  id: 'openspec/misplaced-delta',
  level: 'error',
  summary: "A delta stands in the change's specs/<capability>/spec.md.",
  reason: 'Archiving reads no other file, so its requirements would never reach the main specs.',
  examples: { bad: { [`${CHANGE}/specs/timers.md`]: DELTA_TEXT }, good: VALID_CHANGE },
  check: onChange((change) =>
    misplacedDeltas(change).map(({ file, parts }) => {
      const name = file.path.slice(change.path.length + 1);
      const belowSpecs = /^specs\/(?!spec\.md$)(.+)\.md$/i.exec(name)?.[1];
      const capability = belowSpecs === undefined ? '<capability>' : folderOf(belowSpecs) || belowSpecs;
      return {
        file,
        start: parts[0]?.heading.start ?? 0,
        message: `Found a delta in ${quote(name)}, which archiving does not read.`,
        subject: name,
        fix: `Move it to ${change.path}/specs/${capability}/spec.md.`,
      };
    }),
  ),
};

const nestedChange: Rule<OpenSpecModel> = {
  id: 'openspec/nested-change',
  level: 'error',
  summary: 'A change is a folder right below openspec/changes.',
  reason: 'Capabilities may nest, but OpenSpec does not see a change inside a grouping folder.',
  examples: {
    bad: { 'openspec/changes/oven/add-alarm/specs/timers/spec.md': DELTA_TEXT },
    good: VALID_CHANGE,
  },
  check: onChange(({ path, place, nested }) =>
    nested.map((folder) => ({
      ...place,
      message: `Found the change ${quote(folder)} inside ${quote(nameOf(path))}, where OpenSpec does not see it.`,
      subject: folder,
      fix: `Move it to ${path}-${folder.replaceAll('/', '-')}.`,
    })),
  ),
};

const skipSpecs: Rule<OpenSpecModel> = {
  id: 'openspec/skip-specs',
  level: 'error',
  summary: 'A change that sets skip_specs has valid metadata and no file under specs/.',
  reason: 'Otherwise OpenSpec ignores the setting, or the change says two opposite things.',
  examples: { bad: { ...SKIP_SPECS, ...VALID_CHANGE }, good: { ...SKIP_SPECS, ...PROPOSAL } },
  check: onChange(function* ({ skipSpecs, names }) {
    if (!skipSpecs) return;
    const { file, start, fault } = skipSpecs;
    const specFile = names.find((name) => /^specs(?:\/|$)/.test(name) && !isHidden(name));
    if (fault !== undefined) {
      const message = `OpenSpec will not honour skip_specs, because ${fault}.`;
      yield {
        file,
        start,
        message,
        subject: 'metadata',
        fix: 'Mend the file. The least it needs is "schema: spec-driven" and "skip_specs: true".',
      };
    } else if (specFile !== undefined) {
      const message = `Found skip_specs in a change that has ${quote(specFile)}.`;
      yield { file, start, message, subject: 'specs', fix: 'Delete skip_specs, or the files under specs/.' };
    }
  }),
};

export const changeRules: Rule<OpenSpecModel>[] = [
  noDeltas,
  proposalOnly,
  misplacedDelta,
  nestedChange,
  skipSpecs,
];
