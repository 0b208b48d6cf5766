import assert from 'node:assert/strict';
import { test } from 'node:test';
import { likelyTestCommand } from '../../../src/proof/runners/likely-command.ts';
import { treeOf } from '../../support/in-memory.js';

const TESTED = { scripts: { test: 'vitest' } };
const STUB = { scripts: { test: 'echo "Error: no test specified" && exit 1' } };
const having = (...paths) =>
  Object.fromEntries(paths.map((path) => [path, path.endsWith('package.json') ? TESTED : 'x']));

const CASES = [
  ['npm test', having('package.json')],
  ['pnpm test', having('package.json', 'pnpm-lock.yaml')],
  ['yarn test', { 'package.json': { ...TESTED, packageManager: 'yarn@4.1.0' } }],
  ['bun run test', having('package.json', 'bun.lock')],
  ['bun test', { ...having('bun.lock', 'a.test.ts'), 'package.json': {} }],
  ['pytest', having('tests/test_a.py')],
  ['pytest', { ...having('pyproject.toml', 'src/a_test.py'), 'package.json': STUB }],
  ['uv run pytest', having('pyproject.toml', 'uv.lock', 'tests/test_a.py')],
  ['poetry run pytest', having('pyproject.toml', 'poetry.lock', 'tests/test_a.py')],
  ['go test ./...', having('go.mod')],
  ['cargo test', having('Cargo.toml')],
  ['mvn test', having('pom.xml')],
  ['./mvnw test', having('pom.xml', 'mvnw')],
  ['gradle test', having('build.gradle')],
  ['./gradlew test', having('settings.gradle.kts', 'gradlew')],
  ['dotnet test', having('Shop.sln')],
  ['make test', { Makefile: 'all:\r\ntest: all\r\n' }],
  ["cd 'my app' && npm test", having('my app/package.json', 'examples/a/package.json')],
  ['cd api && pytest', having('api/requirements.txt', 'api/tests/test_a.py')],
  ['cd api && go test ./...', having('package.json', 'api/go.mod'), 'api/plan'],
  [
    '(cd api && cargo test) && (cd web && npm test)',
    having('api/Cargo.toml', 'api/core/Cargo.toml', 'web/package.json'),
  ],
  [undefined, { 'package.json': STUB, Makefile: 'all:\n' }],
  [undefined, { 'package.json': '{ broken', 'requirements.txt': 'flask' }],
];

for (const [command, files, listFolder] of CASES) {
  test(`${Object.keys(files).join(', ')}: ${command}`, async () => {
    assert.equal(await likelyTestCommand(treeOf(files), listFolder), command);
  });
}
