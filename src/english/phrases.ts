const anyOf = (...phrases: string[]): RegExp =>
  new RegExp(`(?<![\\w/.-])(?:${phrases.join('|').replaceAll(' ', '\\s{1,40}')})(?![\\w/-])`, 'gi');

export const VAGUE_TERM = anyOf(
  // "Appropriate to the mode" says what decides, as does a list or masked code span right after it.
  // "As appropriate" is an escape clause.
  '(?<!\\b(?:as|if|where|when) )appropriate(?:ly)?(?! (?:to|for|based)\\b|(?: [\\w-]+){0,2}(?::| \\(| xxx))',
  'properly|proper(?! (?:subset|noun|name))',
  '(?:works?|functions?|behaves?|handled?|handles|displays?|renders?) (?:correctly|as expected)',
  'handles?(?: \\w+){1,3} (?:correctly|gracefully)|gracefully handles?|handled gracefully',
  'seamless(?:ly)?|user-friendly|intuitive(?:ly)?|easy to (?:use|read|understand)|easily|smoothly',
  'quickly|promptly|efficient(?:ly)?|performant|robust(?:ly)?|timely|noticeabl[ey]|significantly',
  'reasonabl[ey]|adequate(?:ly)?|acceptable (?:performance|time|latency|limits?|levels?)|optimal|best practices',
);

export const ESCAPE_CLAUSE = anyOf(
  '(?:if|where|wherever|when|whenever) (?:possible|feasible|practical|practicable|appropriate|applicable)(?! (?:to|for)\\b)',
  '(?:(?:as|where) needed|(?:as|if|where) necessary)(?! (?:to|for|by)\\b)',
  'as (?:appropriate|applicable)|as (?:far|much|little|soon) as possible|to the extent (?:possible|practical)',
);

export const OPEN_END = anyOf(
  '(?<=[,;] )etc|and so (?:on|forth)|but (?:is |are )?not limited to|and the like|among others',
  '(?<=, )and (?:more|others)(?=\\s?(?:[.)]|$))',
);
