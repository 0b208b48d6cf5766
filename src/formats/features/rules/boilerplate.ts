import { hasWord, wordSet } from '../../../english/word-list.ts';

/** Everything that a step can say without saying anything about its feature. */
const STOCK_WORDS =
  wordSet(`a acceptance added all and any application app are as at be been browser bugs build builds
  bun cargo changes check checking checks ci clean cleanly code committed compile compiles complete completed
  completes criteria described dev docs documentation documented done ensure error errors eslint existing expected
  failures feature finished follows conventions of console definition guidelines meets standards style format formatting fully functionality go green has have implementation
  implemented in integration is issues it lint linter linting make merged met must mypy new no npm npx pass passed
  passes passing pnpm project pytest quality regressions requirements review reviewed ruff run runs should skill
  specified step still story succeed succeeds successful successfully suite task test tested tests that the there tsc
  type typecheck typechecks types typescript unit updated using verify warnings with without works written yarn`);

export function isBoilerplate(step: string): boolean {
  const words =
    step
      .toLowerCase()
      .replace(/^(?:step )?\d+/, '')
      .match(/[\p{L}\d]+/gu) ?? [];
  return words.length > 0 && words.every((word) => STOCK_WORDS.has(word));
}

const CHECKS = hasWord(
  'test(?:s|ing)?, lint*, type(?:s|check*| errors?), (?<!^)build, compil\\w+, ci, refactor*, verif\\w+',
);

/** For "Fix the type errors", a passing typecheck is the result. */
export function isAboutChecks(label: string): boolean {
  return CHECKS.test(label);
}
