const SHORTEST = 3;
const JWT = /\beyJ[\w-]{8,}(?:\.[\w-]*){0,2}/g;
/** The value of a JSON field or a query parameter whose name says that it is secret, even if it is cut off. */
const SECRET_NAME = String.raw`[\w-]*(?:token|secret|api_?key|jwt|password_?hash|hashed_?password)`;
const SECRET_FIELD = new RegExp(String.raw`(${SECRET_NAME}(?:": ?"|=))(?!\$\{)[^"&\s]+`, 'gi');

/** How a shell writes it. */
export const variable = (name: string): string => `\${${name}}`;

/** Keeps secrets out of everything that is printed or written. */
export class Redactor {
  readonly #standIns = new Map<string, string>();

  /** `variables` maps names to secret values. Each value is shown as `${NAME}`. */
  constructor(variables: Record<string, string>) {
    for (const [name, value] of Object.entries(variables)) {
      this.add(value, name);
      // Of "Bearer abc", a reply may quote only "abc".
      this.add(/^(?:Bearer|Basic|Token) (.+)/i.exec(value)?.[1] ?? '', name);
    }
  }

  add(value: string, name: string): void {
    if (value.length < SHORTEST) return;
    for (const spelling of [value, encodeURIComponent(value), JSON.stringify(value).slice(1, -1)])
      if (!this.#standIns.has(spelling)) this.#standIns.set(spelling, variable(name));
  }

  redact(text: string): string {
    const secrets = [...this.#standIns.keys()].sort((left, right) => right.length - left.length);
    const present = secrets.filter((each) => text.includes(each)).map((each) => each.replace(/\W/g, '\\$&'));
    // A secret such as "password" is also the name of a field, which stays.
    const pattern = new RegExp(`(?:${present.join('|') || '(?!)'})(?!":)`, 'g');
    const hidden = text.replace(pattern, (secret) => this.#standIns.get(secret) ?? '');
    return withoutCutSecret(hidden, secrets)
      .replace(JWT, variable('TOKEN'))
      .replace(SECRET_FIELD, `$1${variable('TOKEN')}`);
  }
}

/** A test cuts a long value short, and may do so in the middle of a secret. */
function withoutCutSecret(text: string, secrets: readonly string[]): string {
  for (const secret of secrets) {
    const start = text.lastIndexOf(secret.slice(0, 6));
    if (start >= 0 && secret.startsWith(text.slice(start))) return `${text.slice(0, start)}…`;
  }
  return text;
}
