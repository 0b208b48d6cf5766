import { isEnglish } from '../../english/language.ts';
import { anyOf, hasWord, opensWith } from '../../english/word-list.ts';
import { type Clauses, endsWith, statedWords } from './clauses.ts';

/** Words that mean a screen wherever they stand. */
const SCREEN_LIST = `buttons?, modals?, dialogs?, tooltips?, drop-?downs?, sidebars?, spinners?, toasts?, hover*,
  (?:I|to|on|user) click, click(?:s|ed|ing|able), taps?, scroll*, drags?, animat*, fonts?, colou?r scheme, responsive, (?:dark|light) (?:mode|theme),
  screen readers?, viewports?, icons?, keyboard (?:navigation|focus|shortcuts?), on (?:the )?screen, UI,
  checkbox(?:es)?, sliders?, banners?, pop-?(?:up|over)s?, breadcrumbs?, (?:nav|navigation|tool|progress|status) ?bar,
  (?:input|text) (?:field|box|area), (?:loading|typing) (?:indicators?|states?|skeletons?), \\d+ ?(?:px|pixels),
  CSS, aria-*, WCAG, contrast ratio, (?:background|text|border) colou?r, colou?r(?:ed|-coded), badges`;
const SCREEN_WORD = hasWord(SCREEN_LIST);
/** Words that mean one only as the last word of what must act: "THE Settings Page SHALL". */
const SCREEN_SUBJECT = endsWith(`page, screen, form, dashboard, panel, widget, (?<!API )front-?end, picker,
  web app(?:lication)?, (?:user|web) interface`);
const SHOWS = opensWith(
  `(?:\\w+ly )?${anyOf(`display, show, render, highlight, hide, present, navigate, prompt, play,
  be (?:displayed|shown|rendered|highlighted|hidden|visible)`)}`,
);
const TERMINAL = hasWord(
  'CLI, command[- ]line, terminal, console, stdout, stderr, exit code, subcommands?',
  'gi',
);

const ANY_SCREEN_WORD = hasWord(`${SCREEN_LIST}, browser, screen, page`, 'gi');
/** A spec for a screen has at least one such word in so many characters. */
const SCREEN_WORD_SPACING = 700;

const SERVER = hasWord('server, back-?end, database, endpoints?, REST');

/** Where a spec's product shows things, as far as its words tell. A `screen alone` has no server behind it. */
export type Medium = 'screen' | 'screen alone' | 'terminal' | 'unknown' | 'not English';

export function mediumOf(specText: string): Medium {
  // Keywords stay English in a spec of any language.
  if (!isEnglish(specText.replace(/\b(?:when|shall|must)\b/gi, ''))) return 'not English';
  const [terminal = 0, screen = 0] = [TERMINAL, ANY_SCREEN_WORD].map(
    (words) => specText.match(words)?.length,
  );
  if (terminal > screen) return 'terminal';
  if (screen * SCREEN_WORD_SPACING <= specText.length) return 'unknown';
  return SERVER.test(specText) ? 'screen' : 'screen alone';
}

export const isScreen = (medium: Medium): boolean => medium === 'screen' || medium === 'screen alone';

/** Unless the spec is for a screen, a criterion's own words count for more than the spec's. */
export function mediumAt({ condition, subject, response }: Clauses, ofSpec: Medium): Medium {
  const whole = `${condition} ${subject} ${response}`;
  if (isScreen(ofSpec) || ofSpec === 'not English') return ofSpec;
  if (whole.search(TERMINAL) >= 0) return 'terminal';
  return SCREEN_WORD.test(whole) ? 'screen' : ofSpec;
}

/** The words that show a criterion to be about a screen. In a terminal, to display is to print. */
export function findScreen(clauses: Clauses, medium: Medium): string | undefined {
  const { subject, response } = clauses;
  const part = SCREEN_SUBJECT.exec(subject) ?? SCREEN_WORD.exec(statedWords(clauses));
  return (part ?? (medium === 'terminal' ? null : SHOWS.exec(response)))?.[0];
}

const CLIENT = hasWord('browser*, (?:local|session) ?storage, IndexedDB, front-?end, UI');

/** What is stored or logged in a browser is out of a caller's reach. */
export function mayBeInBrowser(text: string): boolean {
  return CLIENT.test(text);
}
