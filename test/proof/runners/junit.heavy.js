import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { readdirSync } from 'node:fs';
import { test } from 'node:test';
import { assertStates, project, reasonOf, runFiles } from '../../support/runners.js';
import { needs } from '../../support/toolchains.js';

const HEAD = 'package shop;\nimport org.junit.jupiter.api.*;\n';
const checks = (total) => `@Test void adds() { Assertions.assertEquals(${total}, Sum.total()); }`;
const TESTS = {
  GoodTest: `${HEAD}class GoodTest { @Nested class Inner { ${checks(41)} } }`,
  BadTest: `${HEAD}class BadTest {\n${checks(42)} }`,
  EmptyTest: `${HEAD}class EmptyTest { /* TODO */ }`,
  SkippedTest: `${HEAD}class SkippedTest { @Disabled ${checks(41)} }`,
};

async function assertResults(t, folder, build) {
  const tests = Object.entries(TESTS).map(([name, text]) => [
    `${folder}src/test/java/shop/${name}.java`,
    text,
  ]);
  const scratch = project(t, {
    ...Object.fromEntries(tests),
    [`${folder}src/main/java/shop/Sum.java`]:
      'package shop;\nclass Sum { static int total() { return 41; } }',
    ...build,
  });
  const runs = await runFiles(
    scratch,
    tests.map(([path]) => path),
  );
  assertStates(runs, ['passed', 'failed', 'no-tests', 'no-tests']);
  assert.match(reasonOf(runs[1]), /^[^\n]*expected: <42> but was: <41>$/);
  assert.equal(runs[1].failures[0].line, 4);
  assert.match(runs[3].skipped.join(), /^adds/);
  return scratch;
}

const JAR = '/usr/share/java/junit-platform-console-standalone.jar';

test('the console launcher runs tests that have no build file', needs(`test -e ${JAR}`), async (t) => {
  const scratch = await assertResults(t, '', {});
  const paths = ['Broken', 'Good'].map((name) => `src/test/java/shop/${name}Test.java`);
  const runs = await runFiles(
    scratch.write({ [paths[0]]: `${HEAD}class BrokenTest { Missing field; }` }),
    paths,
  );
  assertStates(runs, ['failed', 'passed']);
  assert.match(reasonOf(runs[0]), /cannot find symbol/);
});

// Debian's own repository holds the plugins, so nothing is downloaded.
const REPOSITORY = '/usr/share/maven-repo';
const PLUGINS = `${REPOSITORY}/org/apache/maven/plugins`;

test(
  'Maven runs the tests of a module',
  needs(`mvn -v && ls ${PLUGINS}/maven-surefire-plugin ${PLUGINS}/maven-compiler-plugin`),
  async (t) => {
    const pom = (name, rest) =>
      `<project><modelVersion>4.0.0</modelVersion><groupId>shop</groupId><artifactId>${name}</artifactId><version>1</version>${rest}</project>`;
    const plugins = ['resources', 'compiler', 'surefire'].map((name) => {
      const version = readdirSync(`${PLUGINS}/maven-${name}-plugin`)
        .sort(new Intl.Collator('en', { numeric: true }).compare)
        .at(-1);
      return `<plugin><artifactId>maven-${name}-plugin</artifactId><version>${version}</version></plugin>`;
    });
    await assertResults(t, 'core/', {
      '.mvn/maven.config': `--offline\n-Dmaven.repo.local=${REPOSITORY}\n-Dmaven.compiler.source=11\n-Dmaven.compiler.target=11\n`,
      'pom.xml': pom('all', '<packaging>pom</packaging><modules><module>core</module></modules>'),
      'core/pom.xml': pom(
        'core',
        `<dependencies><dependency><groupId>org.junit.jupiter</groupId><artifactId>junit-jupiter-engine</artifactId><version>debian</version></dependency></dependencies><build><plugins>${plugins.join('')}</plugins></build>`,
      ),
    });
  },
);

// Debian's Gradle is older than JUnit 5, so CI has none that would do.
const hasGradle = /^Gradle (?:[5-9]|\d\d)\./m.test(spawnSync('gradle --version', { shell: true }).stdout);

test('Gradle runs the tests of a project', { skip: !hasGradle && 'needs Gradle 5 or later' }, async (t) => {
  const jars =
    "fileTree(dir: '/usr/share/java', include: ['junit-jupiter*', 'junit-platform*', 'opentest4j*', 'apiguardian*', 'open-test*', 'picocli*', 'univocity*'])";
  await assertResults(t, '', {
    'settings.gradle': "rootProject.name = 'shop'",
    'build.gradle': `plugins { id 'java' }\ndependencies { testImplementation ${jars} }\ntest { useJUnitPlatform() }`,
  });
});
