import husky from 'husky';
import './build.js';

// npm also runs this to pack, which must leave the clone's git settings alone. CI makes no commits.
if (process.env.npm_command !== 'pack' && !process.env.CI) husky();
