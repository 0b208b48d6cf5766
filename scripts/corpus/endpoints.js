// Compares the endpoints extracted from the corpus's designs with the model-labelled list.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { decodeFile } from '../../src/snapshot/file-tree.ts';
import { endpointName } from '../../src/verify/design/api.ts';
import { extractDesign } from '../../src/verify/design/extract.ts';

const [corpus] = process.argv.slice(2);
const { designs } = JSON.parse(readFileSync(new URL('endpoint-labels.json', import.meta.url), 'utf8'));
const totals = { labelled: 0, missed: 0, invented: 0 };

for (const [path, labelled] of Object.entries(designs)) {
  const api = await extractDesign(decodeFile(path, readFileSync(join(corpus, 'api-designs', path))));
  const extracted = api.endpoints.map(endpointName);
  const missed = labelled.filter((name) => !extracted.includes(name));
  const invented = extracted.filter((name) => !labelled.includes(name));
  for (const name of missed) console.log(`missed    ${name}  ${path}`);
  for (const name of invented) console.log(`invented  ${name}  ${path}`);
  totals.labelled += labelled.length;
  totals.missed += missed.length;
  totals.invented += invented.length;
}

const found = totals.labelled - totals.missed;
console.log(`${found} of ${totals.labelled} endpoints extracted, ${totals.invented} invented`);
process.exitCode = found >= totals.labelled * 0.9 && totals.invented === 0 ? 0 : 1;
