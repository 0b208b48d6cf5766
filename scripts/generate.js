import { writeFileSync } from 'atomically';
import { generatedFiles } from './generated-files.js';

for (const [path, text] of Object.entries(await generatedFiles())) writeFileSync(path, text);
