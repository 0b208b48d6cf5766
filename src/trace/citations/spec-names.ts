import type { Located } from './forms.ts';

export interface SpecName {
  name: string;
  /** `label` is `Feature: login`, `mention` a name in a sentence, and `aside` one in "FR-001 of spec 006". */
  form: 'label' | 'mention' | 'aside';
}

/** `Feature: login, Property 1` or `**Feature: User Login**` */
const FEATURE = /(?:^[ *_-]{0,9}|[([]|[:,] )Feature[*]{0,2}:[ *`]*([\p{L}\p{N}._][^\n,;:()[\]*`|]{0,200})/gmu;
/** `Spec: login` or `@trace spec:login`, but not "Spec: the reply is empty". */
const SPEC = /(?:^[ *_-]{0,9}Spec[*]{0,2}:[ *`]*|\bspec:)([\w./-]+)(?![\w./-]| [a-z])/gm;
const SPECS_FOLDER = /(?:\.kiro\/specs|\.specs|openspec\/(?:specs|changes))\/\w|specs\/(?:\d{3,}-|\S+\.md)/;
const PATH = /(?<![\w./-])[\w.-]*\/[\w./-]+/g;
/** `spec 013` or `Feature 006-estimate-cost` */
const NUMBERED = /\b(?:spec|feature)[ :#-]{0,2}(\d{3}[a-z]?(?:-[a-z][\w-]*)?)(?![\w]|\.\d)/gi;
const AFTER_ID = /\d (?:of|in|from) $/;

/** The specs that a comment or a title names. Whether they exist is not asked here. */
export function specNamesIn(text: string): Located<SpecName>[] {
  const found = (pattern: RegExp, form: SpecName['form']): Located<SpecName>[] =>
    Array.from(text.matchAll(pattern), (match) => ({
      name:
        (match[1] ?? match[0])
          .split(/ [–—-]+ |\. | Property \d/)[0]
          ?.trim()
          .replace(/[./]$/, '') ?? '',
      form:
        form === 'mention' && AFTER_ID.test(text.slice(Math.max(0, match.index - 9), match.index))
          ? 'aside'
          : form,
      offset: match.index,
    }));
  return [
    ...found(FEATURE, 'label'),
    // "Spec: FR-004" cites an id.
    ...found(SPEC, 'label').filter(({ name }) => !/^(?:[A-Z]+-[A-Z\d]|[\d.]*\.\d+$|US\d)/.test(name)),
    ...found(PATH, 'mention').filter(({ name }) => SPECS_FOLDER.test(name)),
    ...found(NUMBERED, 'mention'),
  ].filter(({ name }) => name !== '');
}
