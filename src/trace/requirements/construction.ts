import { anyOf, hasWord, opensWith } from '../../english/word-list.ts';
import { type Clauses, endsWith, statedWords } from './clauses.ts';

const BUILDS_WITH =
  anyOf(`use, utili[sz]e, leverage, adopt, (?:depend|rely) on, install, integrate(?: with)?, configure, set up,
  (?:migrate|convert|upgrade) (?:\\S+ ){0,4}?code to,
  be (?:built|implemented|written|developed|based|styled) (?:with|in|on|using|as)`);
const TOOL_KIND = anyOf(
  'library, framework, ORM, SDK, package, crate, toolchain, bundler, database, runtime',
);
/** A name with a capital and no article is a product's: "use Prisma", but not "use the Default Timeout". */
const PRODUCT = /[A-Z][\w.+#-]*[\w+#]/.source;
/** The name must end there: "use Close prices" names no product. */
const NAME_END = /(?=$|[.,;]| (?:[A-Z\d(]|v\d|(?:for|to|as|with|and|in|on|instead) ))/.source;
const CHOICE = new RegExp(`^${BUILDS_WITH} (?:(?:\\S+ ){0,4}?${TOOL_KIND}|${PRODUCT})${NAME_END}`);
/** Formats and protocols can be seen from outside. */
const OBSERVABLE = hasWord('UTC, ISO, UTF-?8, JSON, HTTPS?, UUIDs?, GET, POST, Bearer, RFC, [A-Z]+_\\w+', '');

/** "use Prisma", where a criterion says what to build with and not what happens. */
export function findTechnology({ response }: Clauses): string | undefined {
  const choice = CHOICE.exec(response)?.[0];
  return choice && !OBSERVABLE.test(choice) ? choice : undefined;
}

const DOCUMENTS = `documentation, README(?:\\.md)?, CHANGELOG(?:\\.md)?, (?:migration|user|developer) guide, docstrings?,
  code examples, godoc, JSDoc, (?:code|inline) comments`;
const UPKEEP_SUBJECT =
  endsWith(`${DOCUMENTS}, docs, guide, notebooks?, examples?, tests?, test (?:suite|files?),
  code ?base, (?:all|new|existing|source|generated) code, help content, build system, CI, (?:CI|release) workflow`);
const UPKEEP =
  hasWord(`${DOCUMENTS}, (?:code|test) coverage, (?:unit|integration|existing|benchmark|property-based) tests,
  E2E tests, test (?:files?|fixtures?), package\\.json, tsconfig, ESLint, Prettier, (?:directory|folder|project) structure,
  lint(?:ing|ers?), type (?:annotations|hints), (?:be|is|are) (?:\\w+ly )?documented`);
const DOCUMENTS_IT = opensWith('document');

/** The words that show a criterion to be about the project's documents, tests or source. */
export function findUpkeep(clauses: Clauses): string | undefined {
  const { subject, response } = clauses;
  return (UPKEEP_SUBJECT.exec(subject) ??
    (subject ? DOCUMENTS_IT.exec(response) : null) ??
    UPKEEP.exec(statedWords(clauses)))?.[0];
}

const OPERATIONS_SUBJECT = endsWith('container, architecture, build process');
const OPERATIONS =
  hasWord(`(?:be|is|are) deploy(?:ed|able), docker(?:file)?, kubernetes, (?:with|using|in) terraform, load balanc*,
  auto-?scal*, scale horizontally, uptime, (?:daily|nightly|automated|database) back-?ups?, backed up, disaster recovery, CI/CD, CI pipeline, at rest,
  GitHub Actions, database (?:migrations?|index*), log rotation, concurrent users, read replicas?`);

/** In a condition, such a word only says when the behaviour is due. */
export function findOperations(clauses: Clauses): string | undefined {
  return (OPERATIONS_SUBJECT.exec(clauses.subject) ?? OPERATIONS.exec(statedWords(clauses)))?.[0];
}

const SOURCE_FILE = /\w\.(?:[cm]?[jt]sx?|py|go|java|kt|cs|rs|rb|php|vue|css|md)\b(?!\()/;
const WORKFLOW = /\bCI\b|\b(?:[Pp]ull request|[Tt]ests?\b|[Dd]ependencies)/;

/** Too little to exempt a criterion, but "SHALL create `js/crypto.js`" is met by a programmer and not by the program. */
export function mayBeConstruction(text: string): boolean {
  return [SOURCE_FILE, WORKFLOW, UPKEEP, OPERATIONS].some((words) => words.test(text));
}
