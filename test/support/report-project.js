import { application, UNFILLED } from './applications.js';
import { feature, featureList } from './features.js';

/** Text that a page, a terminal, an XML reader or a CI log would each obey if it were not kept as text. */
export const UNRULY =
  '</pre><script>window.ran=1</script><img src=x> \x1b[31m\x9b ##[error]x ]]> %0A {0} & "';

const REQUIREMENTS = `# Requirements Document

## Requirements

### Requirement 1: Sign in

**Objective:** As a buyer, I want to sign in, so that I see my orders

#### Acceptance Criteria

1. WHEN the password is right THE System SHALL return 200
2. WHEN the password is wrong THE System should return 401
3. WHEN a token has expired THE System SHALL return 403
`;

const TASKS = `# Tasks

- [x] 1. Check the password
  - _Requirements: 1.1_
- [ ] 2. Refuse the rest
  - _Requirements: 1.1, 1.2_
`;

/** A small project with every part that a report can show. */
export const PROJECT = {
  '.specs/login/requirements.md': REQUIREMENTS,
  '.specs/login/tasks.md': TASKS,
  'tests/cart.test.js': "// Validates: login#1.1\ntest('signs in', () => {});\n",
  ...featureList(
    feature('cart', { passes: true }),
    feature('pay', { dependencies: ['cart'], steps: ['POST /pay returns 201', 'It works properly'] }),
    feature('ship', { dependencies: ['pay', 'cart'] }),
    feature('about'),
  ),
  ...application('a b,é', UNFILLED),
};

export const UNRULY_PROJECT = {
  '.specs/login/requirements.md': REQUIREMENTS.replace('return 401', `${UNRULY}\n::error file=a::b`).replace(
    'Sign in',
    UNRULY,
  ),
  '.specs/login/tasks.md': TASKS.replace('Refuse the rest', UNRULY),
  '::error::<b>/features.json': {
    features: [
      feature(UNRULY, { steps: [], tests: [], name: '\n::error::c\r\uffff' }),
      feature('b', { dependencies: [UNRULY] }),
    ],
  },
  ...application('x', UNFILLED.replace('[Organization name]', `TBD ${UNRULY}`)),
};
