/** Each is far above real use. docs/limits.md states them for users. */
export const LIMITS = {
  fileBytes: 8 * 1024 * 1024,
  markdownCharacters: 1024 * 1024,
  /** A line counts once more for each list or quote mark on it after the first. */
  markdownLines: 50_000,
  /** One paragraph, fence, quote or top-level list item, where it has to be parsed. */
  markdownBlockLines: 5000,
  yamlCharacters: 256 * 1024,
  yamlAliases: 100,
  runeListEntries: 500,
  runeCalls: 2000,
  runeSignatureCharacters: 8192,
  runeConditionCharacters: 600,
  testCharacters: 2 * 1024 * 1024,
  nesting: 64,
  features: 20_000,
  /** Past either, the report page lists the features in place of drawing them. */
  graphLinks: 2000,
  graphSpans: 1000,
} as const;

/** This many flips in one commit get a warning. */
export const MANY_FLIPS = 10;
