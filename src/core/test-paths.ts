// hooks/run.sh mirrors these patterns, so they look at names only.
const CODE = /\.(?:[cm]?[jt]sx?|py|go|java|kt|cs|rb|rs|php|swift|scala|dart|exs)$/;
const TEST_WORD = /(?:^|[/._-])(?:[Tt]ests?|[Ss]pecs?|e2e|cy)[/._-]/;
const TEST_SUFFIX = /[a-z\d](?:Tests?|IT|Spec)(?:\.\w+$|\/)/;

export function isInstalled(path: string): boolean {
  return /(?:^|\/)(?:node_modules|site-packages|vendor)\//.test(path);
}

/** Whether a file may hold tests, in any language. */
export function isTestPath(path: string): boolean {
  return CODE.test(path) && (TEST_WORD.test(path) || TEST_SUFFIX.test(path)) && !isInstalled(path);
}
