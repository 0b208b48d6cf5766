import { groupBy } from '../../../core/collections.ts';
import type { EarsCriterion } from './criteria.ts';
import { type Id, isRequirementFamily, keyOf, NUMBER, PREFIX, readHeading, toId } from './ids.ts';
import type { Link } from './links.ts';
import type { EarsRequirement } from './requirements.ts';

/** An id that opens a line or a heading. */
const OPENING_ID = /^[ \t>*+|-]{0,20}(#{1,6} )?[* ]{0,4}(\d{1,9}(?:\.\d{1,9}){1,4})\b/gm;

export interface Target {
  requirement: EarsRequirement;
  criterion?: EarsCriterion;
}

/** What the ids in tasks.md stand for. */
export class Targets {
  /** Each requirement followed by its criteria, so that a range is a slice. */
  readonly #all: Target[] = [];
  readonly #positions = new Map<string, number>();
  /** `1.1` stands for `1.1a` and `1.1b`, and for both a criterion and a requirement with that number. */
  readonly #shared = new Map<string, number[]>();
  readonly #chapters: Set<string>;
  readonly #families: Set<string>;
  readonly #mentioned: Set<string>;
  /** Each id that opens a line, and whether that line is a heading. */
  readonly #opening: Map<string, boolean>;

  constructor(requirements: readonly EarsRequirement[], prose: string) {
    const byFamily = groupBy(requirements, ({ id }) => id?.family ?? '');
    this.#families = new Set(byFamily.keys());
    const mentions = prose.matchAll(new RegExp(`\\b(${PREFIX})(${NUMBER})`, 'g'));
    this.#mentioned = new Set(
      Array.from(mentions, ([, prefix = '', number = '']) => keyOf(toId(prefix, number))),
    );

    this.#opening = new Map(
      Array.from(prose.matchAll(OPENING_ID), ([, heading, id = '']) => [id, !!heading]),
    );
    const isInChapters = !requirements.some(({ part }) => readHeading(part.title)?.isExplicit);
    this.#chapters = new Set(isInChapters ? prose.match(/(?<=^#{1,6} )\d{1,9}/gm) : []);
    const aliases: [string, number][] = [];
    for (const [index, requirement] of requirements.entries()) {
      const { family, number } = requirement.id ?? toId('', String(index + 1));
      const add = (suffix: string, position: number): void => {
        if (requirement.id) this.#name(family + number + suffix, position);
        // "2" may stand for FR-2, and R2 or REQ-2 for Requirement 2.
        for (const alias of family === '' ? ['', 'R', 'REQ'] : [''])
          aliases.push([alias + number + suffix, position]);
      };
      const own = this.#all.push({ requirement }) - 1;
      const rival = number.includes('.') ? this.#positions.get(family + number) : undefined;
      if (rival !== undefined) this.#shared.set(family + number, [rival, own]);
      add('', own);
      for (const criterion of requirement.criteria) {
        const position = this.#all.push({ requirement, criterion }) - 1;
        add(`.${criterion.number}`, position);
        for (const at of criterion.details.keys()) add(`.${criterion.number}.${at + 1}`, position);
        if (criterion.number.includes('.')) add(`.${criterion.number.split('.')[0]}`, position);
        if (criterion.written?.includes('.')) aliases.push([criterion.written, position]);
        else if (criterion.written) aliases.push([`${family}${number}.${criterion.written}`, position]);
      }
    }
    for (const [key, position] of aliases) this.#name(key, position);
    const lettered = [...this.#positions].filter(([key]) => /\d[a-z]$/.test(key));
    for (const [key, parts] of groupBy(lettered, ([key]) => key.slice(0, -1))) {
      if (this.#positions.has(key)) continue;
      const positions = parts.map(([, position]) => position);
      this.#shared.set(key, positions);
      this.#name(key, positions[0] as number);
    }
  }

  /** Whether a heading such as "## 3. Functions" has this number, in a file that names no requirement as such. */
  hasChapter(number: string): boolean {
    return this.#chapters.has(number);
  }

  find(id: Id): Target | undefined {
    return this.#all[this.#positionOf(id) ?? -1];
  }

  of(link: Link): Target[] {
    const { from, to = from } = this.#unranged(link);
    const shared = from && to === from ? this.#shared.get(keyOf(from)) : undefined;
    if (shared) return shared.map((position) => this.#all[position] as Target);
    if (!from || !to) return this.#all.filter(({ criterion }) => !criterion);
    const last = this.#shared.get(keyOf(to))?.at(-1) ?? this.#positionOf(to);
    const ends = [this.#positionOf(from), last].filter((position) => position !== undefined);
    if (ends.length === 0) return [];
    const between = this.#all.slice(Math.min(...ends), Math.max(...ends) + 1);
    const citesCriteria = between[0]?.criterion !== undefined;
    return between.filter(({ criterion }) => (criterion !== undefined) === citesCriteria);
  }

  /** The ids of a link that provably lead nowhere. */
  missing(link: Link): Id[] {
    const { from, to, isCertain } = this.#unranged(link);
    const isOurs = (id: Id): boolean =>
      id.family === '' ||
      // An id that the file states in a list or table is there, though it is no heading.
      (!this.#mentioned.has(keyOf(id)) && (this.#families.has(id.family) || isRequirementFamily(id.family)));
    return [from, to].filter((id): id is Id => isCertain && id !== undefined && !this.find(id) && isOurs(id));
  }

  /** Where a heading says "Requirement 2-1", the link `2-1` is that id and no range. */
  #unranged(link: Link): Link {
    const id = toId('', link.text.replace(/^\D*/, ''));
    const whole = link.from && link.to && { ...id, family: link.from.family };
    const isId = whole && /\d-\d/.test(this.find(whole)?.requirement.id?.written ?? '');
    return isId ? { ...link, from: whole, to: undefined } : link;
  }

  #positionOf(id: Id): number | undefined {
    const key = keyOf(id);
    // An id that the file plainly has is there, even if it was not read as a criterion. It stands for its requirement.
    const isWritten = this.#opening.has(key) || this.#opening.get(key.replace(/\.\d+$/, ''));
    return this.#positions.get(key) ?? this.#positions.get(key.replace(isWritten ? /\..*/ : /[a-z]$/, ''));
  }

  #name(key: string, position: number): void {
    if (!this.#positions.has(key)) this.#positions.set(key, position);
  }
}
