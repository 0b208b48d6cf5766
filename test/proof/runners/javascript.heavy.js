import { ASSERT, testFramework } from '../../support/framework-tests.js';

const FRAMEWORKS = {
  vitest: {
    head: "import assert from 'node:assert'; import { describe, it } from 'vitest';",
    packages: ['vitest'],
  },
  jest: { head: ASSERT, packages: ['jest'] },
  mocha: { head: ASSERT, packages: ['mocha'] },
  playwright: {
    head: `${ASSERT} const { test: it } = require('@playwright/test'), { describe } = it;`,
    packages: ['@playwright/test'],
  },
};

for (const [name, framework] of Object.entries(FRAMEWORKS)) testFramework(name, framework);
