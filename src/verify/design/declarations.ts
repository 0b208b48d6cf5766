import type { Section } from '../../syntax/markdown/document.ts';
import { METHODS, type Method } from '../contract/contract.ts';
import { cellOf, type Line, titlesAround } from './lines.ts';

/** A place where a design introduces an endpoint, as opposed to mentioning one. */
export interface Declaration {
  method: Method;
  /** As written, with any query. */
  target: string;
  /** What the same line says about it. */
  note: string;
  line: Line;
  /** The lines after it that describe it. */
  details: Line[];
}

type Found = Pick<Declaration, 'method' | 'target' | 'note'>;

const METHOD = `(?:${METHODS.join('|')})`;
const METHOD_LIST = `${METHOD}(?: ?[/|,] ?${METHOD})*`;
const TARGET = String.raw`/[^\s,;"'()|]*`;
const ROUTE = new RegExp(`(?<![\\w/])(${METHOD_LIST}):? +(${TARGET})(.*)$`);
const BEFORE_ROUTE = /^(?:(?:\/\/|#) ?)?(?:(?:new |api )?(?:endpoint|route|request|url)(?: \d+)?: *)?$/i;
const NAME_BEFORE_ROUTE = /^(?:[\w-]+ ){0,3}[\w-]+(?::| [-–—]) $/;
/** A sentence that merely starts with a route goes on with a word in lower case. */
const AFTER_ROUTE = /^(?:$|\s*[-–—:→(#[=]|\s*\/\/|\s{2,}|\s+HTTP\/|\s+[A-Z])/;
const DIAGRAM = /^(?:mermaid|plantuml|puml|dot|gherkin)$/i;
const ONLY_CITES_ROUTES = /\b(?:test(?:s|ing)?|propert(?:y|ies)|traceability|flows?)\b/i;
const NOT_OURS = /\b(?:external|third.party|upstream|future|non-goals|out of scope)\b/i;

export function findDeclarations(lines: readonly Line[]): Declaration[] {
  const found = lines.map((line, index) =>
    isReferenceOnly(line) ? [] : declaredBy(line, lines[index - 1], lines[index + 1]),
  );
  const perSection = new Map<Section, number>();
  for (const [index, { section }] of lines.entries()) {
    if (found[index]?.length) perSection.set(section, (perSection.get(section) ?? 0) + 1);
  }
  return lines.flatMap((line, index) => {
    const here = found[index] ?? [];
    if (here.length === 0) return [];
    const isAlone = perSection.get(line.section) === 1;
    let end = index + 1;
    const restates = (at: number): boolean =>
      line.kind === 'heading' &&
      !!found[at]?.every((each) => each.method === here[0]?.method) &&
      lines[at]?.section === line.section;
    while (
      end < lines.length &&
      (!found[end]?.length || restates(end)) &&
      describes(lines[end] as Line, line, isAlone)
    )
      end++;
    return here.map((each) => ({ ...each, line, details: lines.slice(index + 1, end) }));
  });
}

function isReferenceOnly({ fence, section, kind }: Line): boolean {
  if (fence && DIAGRAM.test(fence.language)) return true;
  // The document's title is left out: a feature may well be called "Test runs".
  const titles = titlesAround(section).slice(0, -1);
  const nearestAboutApi = titles.findIndex((title) => /endpoint|route/i.test(title) || ROUTE.test(title));
  const own =
    nearestAboutApi < 0 ? titles : titles.slice(nearestAboutApi).filter((title) => !ROUTE.test(title));
  return kind !== 'heading' && own.some((title) => ONLY_CITES_ROUTES.test(title) || NOT_OURS.test(title));
}

function declaredBy(line: Line, previous: Line | undefined, next: Line | undefined): Found[] {
  if (line.kind === 'row') return declaredByRow(line);
  const labelledPath = new RegExp(`^(?:path|url|endpoint|route): *(${TARGET})$`, 'i').exec(line.text)?.[1];
  if (labelledPath) {
    const methods = [previous, next].map(
      (each) => new RegExp(`^(?:HTTP )?[Mm]ethod: *(${METHOD_LIST})$`).exec(each?.text ?? '')?.[1],
    );
    return forEachMethod(methods.find(Boolean) ?? '', labelledPath, '');
  }
  const match = ROUTE.exec(line.text);
  if (!match) return [];
  const [, methods = '', target = '', rest = ''] = match;
  const before = line.text.slice(0, match.index);
  if (line.kind === 'heading')
    return forEachMethod(methods, target, `${before.replace(/^[\d. ]+/, '')} ${rest}`);
  const isNamed = line.kind === 'item' && NAME_BEFORE_ROUTE.test(before) && rest === '';
  const opensLine = BEFORE_ROUTE.test(before) && (target.endsWith(':') || AFTER_ROUTE.test(rest));
  return isNamed || opensLine ? forEachMethod(methods, target, isNamed ? before : rest) : [];
}

function declaredByRow(line: Line): Found[] {
  const note = cellOf(line, /desc|purpose|summary|action|notes?|説明/)?.text ?? '';
  const methods = line.cells?.find((cell) => new RegExp(`^${METHOD_LIST}$`).test(cell.text));
  const path = line.cells?.find((cell) => new RegExp(`^${TARGET}$`).test(cell.text));
  if (methods && path) return forEachMethod(methods.text, path.text, note);
  const route = ROUTE.exec(cellOf(line, /endpoint|route|path|^api$|^url$/)?.text ?? '');
  return route?.index === 0 ? forEachMethod(route[1] ?? '', route[2] ?? '', note) : [];
}

function forEachMethod(methods: string, target: string, note: string): Found[] {
  const cleanNote = note.replace(/^[\s\-–—:→>#/]+|[\s\-–—:(]+$/g, '').replace(/^HTTP\/[\d.]+|^\)$/, '');
  return (methods.match(/[A-Z]+/g) ?? []).map((method) => ({
    method: method as Method,
    target: target.replace(/[.:]$/, ''),
    note: cleanNote,
  }));
}

/** The only endpoint of a section owns the rest of it. One of several owns only what is nested under it. */
function describes(line: Line, declaration: Line, isAlone: boolean): boolean {
  if (line.section !== declaration.section) {
    return (isAlone || declaration.kind === 'heading') && line.section.start < declaration.section.end;
  }
  if (isAlone || declaration.kind === 'heading' || declaration.kind === 'text') return true;
  if (declaration.kind === 'item') return line.indent > declaration.indent;
  return declaration.kind === 'code' && line.fence === declaration.fence;
}
