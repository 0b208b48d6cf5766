/** Undefined where it is not known. */
export type Truth = boolean | undefined;

const TOKEN = /[()&|,!]|[^\s()&|,]+/g;
const LONGEST = 200;

/** The value of pytest's `a and not (b or c)`, or of JUnit's and dotnet's `a & !(b | c)`. */
export function evaluate(expression: string, truthOf: (word: string) => Truth): Truth {
  const tokens: string[] = expression.match(TOKEN) ?? [];
  if (tokens.length > LONGEST) return undefined;
  const take = (...wanted: string[]): boolean => wanted.includes(tokens[0] ?? '') && !!tokens.shift();
  const joined = (operators: string[], decisive: boolean, operand: () => Truth) => (): Truth => {
    const values = [operand()];
    while (take(...operators)) values.push(operand());
    if (values.includes(decisive)) return decisive;
    return values.includes(undefined) ? undefined : !decisive;
  };
  const single = (): Truth => {
    if (take('not', '!')) return not(single());
    if (!take('(')) return tokens.length > 0 ? truthOf(tokens.shift() as string) : undefined;
    const value = any();
    return take(')') ? value : undefined;
  };
  const any = joined(['or', '|', ','], true, joined(['and', '&'], false, single));
  const value = any();
  return tokens.length === 0 ? value : undefined;
}

export function not(truth: Truth): Truth {
  return truth === undefined ? undefined : !truth;
}
