import type { GrammarName } from '../../../../syntax/grammar.ts';

/** All that differs by language. Names are dotted, as in `pytest.mark.skip`. */
export interface Language {
  extension: RegExp;
  grammar: GrammarName;
  /** Rewrites what the grammar cannot read, keeping every offset. */
  prepare?: (text: string) => string;
  /** The paths that the usual runners collect. */
  collectedPath: RegExp;
  /** The usual lines before the body of a test. One that is written otherwise is only slower to compare. */
  testHeading: RegExp;
  /** Calls that declare a test or a suite, by their title and a body. */
  testCall?: RegExp;
  /** Each finds a name that a file gives to its test function. */
  testAliases?: RegExp[];
  suiteCall?: RegExp;
  /** A function is a test by its name, or by a decorator, annotation or attribute. */
  testName?: RegExp;
  testMark?: RegExp;
  /** The classes whose tests are collected, by their name and what they extend. */
  collectedClass?: RegExp;
  /** What a later definition of the same name silently replaces. A class that it does not replace, it adds to. */
  redefines?: RegExp;
  /** Marks, and parts of a declaring call, that skip a test, that skip it on a condition, and that skip the others. */
  skipMark?: RegExp;
  conditionalMark?: RegExp;
  focusMark?: RegExp;
  /** A line that keeps a whole file from running. */
  skipLine?: RegExp;
  /** Calls that skip or fail the running test. */
  skipCall?: RegExp;
  failCall: RegExp;
  /** Calls that are named like an assertion and are none. */
  plainCall?: RegExp;
  /** Set where only a boolean can be a condition, so that `assert!(x)` says more than that there is an `x`. */
  hasStrictBooleans?: true;
  /** An argument that comes before an assertion's own, as in `require.Equal(t, a, b)`. */
  testHandle?: RegExp;
  /** The kinds of assertion in which the expected value comes first, as in `assertEquals(1, count)`. */
  expectsFirst?: RegExp;
}
