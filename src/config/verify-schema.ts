import * as v from 'valibot';
import { DEFAULT_CONFIG, FRAMEWORKS, type VerifySettings } from '../core/config.ts';
import { described, repositoryPath } from './schema-parts.ts';

const defaults = DEFAULT_CONFIG.verify;
const command = v.pipe(v.string(), v.nonEmpty('Expected a shell command.'));
const SECONDS = 'Expected from 1 to 86400 seconds.';
const seconds = v.pipe(v.number(), v.minValue(1, SECONDS), v.maxValue(86_400, SECONDS));
const ROUNDS = 'Expected 0, 1, 2 or 3.';

const headerName = v.pipe(v.string(), v.regex(/^[\w-]+$/, "Expected a header's name."));

const login = v.strictObject({
  request: v.pipe(
    v.string(),
    v.regex(/^(?:GET|POST|PUT) \/[!-~]*$/, 'Expected a method and a path, such as "POST /login".'),
    v.description('The method and path that sign in.'),
  ),
  json: described('The body, as JSON.', v.record(v.string(), v.unknown()), undefined),
  form: described('The body, as a form.', v.record(v.string(), v.string()), undefined),
  token: described(
    "A JSON pointer to the token in the reply. Without it, the reply's cookies are used.",
    v.pipe(v.string(), v.startsWith('/', 'Expected a JSON pointer, such as "/data/token".')),
    undefined,
  ),
  prefix: described("The word before the token, in place of the security scheme's.", v.string(), undefined),
  csrf: described("The header in which a write repeats the login's CSRF token.", headerName, undefined),
});

const caller = v.strictObject({
  role: described("The caller's role or roles.", v.union([v.string(), v.array(v.string())]), undefined),
  headers: described('Headers that show who calls.', v.record(headerName, v.string()), undefined),
  login: described('The request that signs the caller in.', login, undefined),
});

export const verifySchema: v.GenericSchema<unknown, VerifySettings> = v.strictObject({
  specs: described('Files or folders of requirements, in place of every spec.', v.array(repositoryPath), []),
  tech: described(
    "The design or OpenAPI file, in place of each spec's design.md.",
    repositoryPath,
    undefined,
  ),
  framework: described(
    'The test framework, in place of the one that is detected.',
    v.picklist(FRAMEWORKS),
    undefined,
  ),
  output: described('The folder for generated tests.', repositoryPath, undefined),
  start: described('The shell command that starts the application. It is given PORT.', command, undefined),
  stop: described(
    'A shell command to run afterwards, for a start command that detaches.',
    command,
    undefined,
  ),
  baseUrl: described(
    'Where the application answers. Without it, a free port on 127.0.0.1.',
    v.string(),
    undefined,
  ),
  readyPath: described(
    'A path that answers with a success once the application is ready.',
    v.pipe(v.string(), v.startsWith('/', 'Expected a path that starts with "/".')),
    undefined,
  ),
  auth: described('The callers that generated tests act as, by name.', v.record(v.string(), caller), {}),
  runner: described(
    'A shell command that runs the tests and writes JUnit XML into $SPECGATE_RESULTS.',
    command,
    undefined,
  ),
  featureRunner: described(
    "A shell command that runs one of a feature's test files, whose path is appended.",
    command,
    undefined,
  ),
  testCommand: described(
    "The project's test command, which proves the features that list no tests.",
    command,
    undefined,
  ),
  onFlip: described(
    'Whose tests a commit with a flip runs: those of every passing feature, of the flipped ones, or none.',
    v.picklist(['passing', 'flipped', 'off']),
    defaults.onFlip,
  ),
  author: described('A shell command that writes the tests that cannot be generated.', command, undefined),
  repair: described(
    'A shell command that mends the code, given the violations on stdin.',
    command,
    undefined,
  ),
  maxRepairs: described(
    'The most rounds of repair.',
    v.pipe(v.number(), v.integer(ROUNDS), v.minValue(0, ROUNDS), v.maxValue(3, ROUNDS)),
    defaults.maxRepairs,
  ),
  timeouts: described(
    'Time limits in seconds.',
    v.strictObject({
      start: described('For the application to answer.', seconds, defaults.timeouts.start),
      tests: described('For one run of the tests.', seconds, defaults.timeouts.tests),
      agent: described('For one run of the author or repair command.', seconds, defaults.timeouts.agent),
    }),
    {},
  ),
});
