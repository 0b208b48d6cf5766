const RECORD = 'notes?|status|attempts?|commit(?:_?hash)?|progress|timestamp|date|updated|modified';
const TALLY = '(?:completed|passing|passed)_(?:features|count|stories)';
/** Such as `dev_notes`, `passing_count` and `verified_at`. */
const PROGRESS_NAME = new RegExp(
  `^(?:(?:\\w*_)?(?:${RECORD}|completed|passing)|${TALLY}|\\w+ed_(?:at|on|by))$`,
);

/**
 * The name to put into `guard.mutableFields`, if the keys lead to a field that records progress.
 * The name decides: agents edit steps along with a flip too, so history cannot show that a field is harmless.
 */
export function bookkeepingField(at: readonly (string | number)[]): string | undefined {
  const keys = at.filter((key) => typeof key === 'string');
  const name = (keys.at(-1) ?? '')
    .slice(0, 100)
    .replace(/(?<=[a-z])(?=[A-Z])|-/g, '_')
    .toLowerCase();
  // What a feature expects, such as expected_status, is part of its definition.
  return PROGRESS_NAME.test(name) && !/expect/i.test(keys.join()) ? keys.join('.') : undefined;
}
