import { posix } from 'node:path';
import {
  type Command,
  Range,
  ThemeColor,
  ThemeIcon,
  type TreeItem,
  TreeItemCollapsibleState,
  Uri,
} from 'vscode';
import { FEATURE_STATES } from '../../../src/core/claim.ts';
import { plural } from '../../../src/core/words.ts';
import type {
  FeatureStatus,
  ProjectStatus,
  SpecStatus,
  Spot,
  Target,
  WaitingFile,
} from '../../../src/frontends/lsp/protocol.ts';

/** A row is also the argument that its buttons pass to their command. */
export type Row = TreeItem & Target & { children?: Row[] };

export const SHOW_DIFFS = 'specgate.showDiffs';
const OPEN_ROWS = 20;

const icon = (id: string, colour?: string): ThemeIcon =>
  new ThemeIcon(id, colour ? new ThemeColor(colour) : undefined);
const [RED, YELLOW, GREEN] = ['list.errorForeground', 'list.warningForeground', 'testing.iconPassed'];

/** In the order in which they are shown. */
const FEATURE_ICONS: Record<FeatureStatus['state'], ThemeIcon> = {
  failing: icon('error', RED),
  unproven: icon('question', YELLOW),
  stale: icon('history', YELLOW),
  ready: icon('circle-large-outline'),
  proven: icon('pass', GREEN),
  waiting: icon('circle-slash'),
};
const FEATURE_LABELS = { ...FEATURE_STATES, waiting: 'not ready' };

export function rowsOf(projects: readonly ProjectStatus[]): Row[] {
  if (projects.length <= 1) return projects.flatMap(projectRows);
  return projects.map((project) => ({
    ...group(project.root, posix.basename(Uri.parse(project.root).path), projectRows(project)),
    description: project.summary,
  }));
}

function projectRows({ root, error, waiting, features, specs }: ProjectStatus): Row[] {
  const states = Object.keys(FEATURE_ICONS) as FeatureStatus['state'][];
  const byState = states.map((state) => {
    const own = features.filter((feature) => feature.state === state);
    return group(`${root} ${state}`, FEATURE_LABELS[state], own.map(featureRow));
  });
  const worstFirst = specs.toSorted((left, right) => right.errors - left.errors);
  const groups: Row[] = [
    {
      ...group(`${root} changes`, 'Waiting for approval', waiting.map(waitingRow), true),
      contextValue: 'waiting',
      uri: root,
    },
    {
      ...group(`${root} features`, 'Features', byState.filter(hasChildren), true),
      description: `${features.length}`,
    },
    group(`${root} specs`, 'Specs', worstFirst.map(specRow), true),
  ];
  const failure = { label: 'Cannot check', description: error, tooltip: error, iconPath: icon('error', RED) };
  return [...(error ? [failure] : []), ...groups.filter(hasChildren)];
}

/** By its id a group stays as the person left it, open or closed. */
function group(id: string, label: string, children: Row[], isOpen = children.length <= OPEN_ROWS): Row {
  const collapsibleState = TreeItemCollapsibleState[isOpen ? 'Expanded' : 'Collapsed'];
  return { id, label, description: `${children.length}`, children, collapsibleState };
}

function hasChildren({ children = [] }: Row): boolean {
  return children.length > 0;
}

function waitingRow({ path, uri, edits }: WaitingFile): Row {
  return {
    label: path,
    description: edits.join('; '),
    tooltip: edits.join('\n'),
    iconPath: icon('shield', YELLOW),
    command: { title: 'Show the diff', command: SHOW_DIFFS, arguments: [{ uri }] },
    contextValue: 'waiting',
    uri,
  };
}

function featureRow({ name, label, state, reason, spot }: FeatureStatus): Row {
  return {
    label: name,
    description: label === name ? undefined : label,
    tooltip: reason ?? label,
    iconPath: FEATURE_ICONS[state],
    command: opening(spot),
    contextValue: 'feature',
    uri: spot.uri,
    feature: name,
  };
}

function specRow({ path, format, errors, warnings, notChecked, spot }: SpecStatus): Row {
  const counts = [
    errors > 0 && plural(errors, 'error'),
    warnings > 0 && plural(warnings, 'warning'),
    notChecked > 0 && `${notChecked} not checked`,
  ].filter(Boolean);
  const passing =
    counts.length > 0 ? icon(warnings > 0 ? 'warning' : 'question', YELLOW) : icon('pass', GREEN);
  return {
    label: path,
    description: counts.join(', ') || format,
    iconPath: errors > 0 ? icon('error', RED) : passing,
    command: opening(spot),
  };
}

function opening({ uri, line }: Spot): Command {
  const selection = new Range(line - 1, 0, line - 1, 0);
  return { title: 'Open', command: 'vscode.open', arguments: [Uri.parse(uri), { selection }] };
}
