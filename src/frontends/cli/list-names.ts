const NAMES_SHOWN = 10;

/** Indented lines for a message, cut short when there are many. */
export function listNames(names: readonly string[]): string[] {
  const more = names.length > NAMES_SHOWN ? [`and ${names.length - NAMES_SHOWN} more`] : [];
  return [...names.slice(0, NAMES_SHOWN), ...more].map((name) => `  ${name}`);
}
