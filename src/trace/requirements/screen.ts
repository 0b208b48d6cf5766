import { anyOf, hasWord, opensWith } from '../../english/word-list.ts';
import { type Clauses, endsWith } from './clauses.ts';

/** Words that mean a screen wherever they stand. */
const SCREEN_LIST = `buttons?, modals?, dialogs?, tooltips?, drop-?downs?, sidebars?, spinners?, toasts?, hover*,
  (?:I|to|on|user) click, click(?:s|ed|ing|able), taps?, scroll*, drags?, animat*, fonts?, colou?r scheme, responsive, (?:dark|light) (?:mode|theme),
  screen readers?, viewports?, icons?, keyboard (?:navigation|focus|shortcuts?), on (?:the )?screen, UI, visual(?:ly)?,
  checkbox(?:es)?, sliders?, banners?, pop-?(?:up|over)s?, breadcrumbs?, (?:nav|navigation|tool|progress|status) ?bar,
  (?:input|text) (?:field|box|area), (?:loading|typing) (?:indicators?|states?|skeletons?), \\d+ ?(?:px|pixels),
  CSS, aria-*, WCAG, contrast ratio, (?:background|text|border) colou?r, colou?r(?:ed|-coded), badges`;
const SCREEN_WORD = hasWord(SCREEN_LIST);
/** Words that mean one only as the last word of what must act: "THE Settings Page SHALL". */
const SCREEN_SUBJECT = endsWith(`page, screen, form, dashboard, panel, widget, front-?end, picker,
  web app(?:lication)?, (?:user|web) interface`);
/** A card or a window is as often a thing that the program keeps, so these need a spec that has a screen. */
const PART_SUBJECT = endsWith(
  'view, window, menu, card, chart, editor, toggle, selector, tab, bar, badge, indicator, layout',
);
const SHOWS = opensWith(
  `(?:\\w+ly )?${anyOf(`display, show, render, highlight, hide, present, navigate, prompt, play,
  be (?:displayed|shown|rendered|highlighted|hidden|visible)`)}`,
);
const IS_SHOWN =
  hasWord(`(?:is|are) (?:not )?(?:displayed|shown|rendered|highlighted|visible), displays?, shows?, renders?,
  (?:I|they|user) (?:can )?sees?, appears (?:on|in|at|with)`);
/** What a program does out of sight, whatever sets it off. */
const HANDLES_DATA =
  opensWith(`store, save, persist, create, delete, send, return, respond, reject, validate, record,
  log, calculate, compute, write, read, emit, expose`);
const TERMINAL = hasWord(
  'CLI, command[- ]line, terminal, console, stdout, stderr, exit code, subcommands?',
  'gi',
);

/** These mean a screen only in a spec that has one. */
const ON_SCREEN =
  hasWord(`I (?:press|type|select|toggle|open|view), (?:user|visitor) (?:presses|types|selects|toggles), indicate, links,
  page (?:re)?loads?, browsers?, controls, toggle, indicators?, placeholder, (?:re)?focus(?:es|ed)?, visible, layout`);
const ANY_SCREEN_WORD = hasWord(`${SCREEN_LIST}, browser, screen, page`, 'gi');
/** A spec for a screen has at least one such word in so many characters. */
const SCREEN_WORD_SPACING = 700;

/** Where a spec's product shows things, as far as its words tell. */
export type Medium = 'screen' | 'terminal' | 'unknown';

export function mediumOf(specText: string): Medium {
  const [terminal = 0, screen = 0] = [TERMINAL, ANY_SCREEN_WORD].map(
    (words) => specText.match(words)?.length,
  );
  if (terminal > screen) return 'terminal';
  return screen * SCREEN_WORD_SPACING > specText.length ? 'screen' : 'unknown';
}

/** The words that show a criterion to be about what is seen or done on a screen. */
export function findScreen({ condition, subject, response }: Clauses, medium: Medium): string | undefined {
  const whole = `${condition} ${subject} ${response}`;
  const part =
    SCREEN_SUBJECT.exec(subject) ??
    (medium === 'screen' ? PART_SUBJECT.exec(subject) : null) ??
    SCREEN_WORD.exec(`${subject} ${response}`);
  if (part) return part[0];
  if (HANDLES_DATA.test(response)) return undefined;
  const isPrinted = medium === 'terminal' || whole.search(TERMINAL) >= 0;
  const shown = isPrinted ? null : SHOWS.exec(response);
  const seen = medium === 'screen' && !isPrinted ? (IS_SHOWN.exec(response) ?? ON_SCREEN.exec(whole)) : null;
  return (shown ?? seen ?? SCREEN_WORD.exec(condition))?.[0];
}
