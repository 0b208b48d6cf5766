/** Each is far above real use. docs/limits.md states them for users. */
export const LIMITS = {
  fileBytes: 8 * 1024 * 1024,
  markdownCharacters: 1024 * 1024,
  nesting: 64,
  features: 20_000,
  /** Past either, the report page lists the features in place of drawing them. */
  graphLinks: 2000,
  graphSpans: 1000,
} as const;
