import { ASSERT, testFramework } from '../../support/framework-tests.js';

testFramework('node:test', { head: `${ASSERT} const { describe, it } = require('node:test');` });
