// Drafts a contract from each design of the corpus. Each must be valid OpenAPI, with the model-labelled endpoints.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { TextFile } from '../../src/core/text-file.ts';
import { decodeFile } from '../../src/snapshot/file-tree.ts';
import { operationName, routeKey } from '../../src/verify/contract/contract.ts';
import { draftText } from '../../src/verify/contract/drafts.ts';
import { readContract } from '../../src/verify/contract/load.ts';
import { openApiFault } from '../../src/verify/contract/parse.ts';
import { buildPlan } from '../../src/verify/plan/build.ts';

const [corpus] = process.argv.slice(2);
const { designs } = JSON.parse(readFileSync(new URL('endpoint-labels.json', import.meta.url), 'utf8'));
const totals = { labelled: 0, missed: 0, invented: 0, invalid: 0, tests: 0 };

for (const [path, labelled] of Object.entries(designs)) {
  const design = decodeFile(path, readFileSync(join(corpus, 'api-designs', path)));
  const draft = new TextFile(`${path}.yaml`, await draftText(design));
  const fault = await openApiFault(draft);
  if (fault) console.log(`invalid   ${fault}`);
  const contract = await readContract(draft);
  const keyOf = (name) => routeKey({ method: name.split(' ')[0], path: name.split(' ')[1] });
  const extracted = contract.operations.map(operationName);
  const missed = labelled.filter((name) => !extracted.map(keyOf).includes(keyOf(name)));
  const invented = extracted.filter((name) => !labelled.map(keyOf).includes(keyOf(name)));
  totals.invalid += Number(fault !== undefined);
  totals.tests += buildPlan(contract, [], []).suites.flatMap(({ tests }) => tests).length;
  for (const name of missed) console.log(`missed    ${name}  ${path}`);
  for (const name of invented) console.log(`invented  ${name}  ${path}`);
  totals.labelled += labelled.length;
  totals.missed += missed.length;
  totals.invented += invented.length;
}

const found = totals.labelled - totals.missed;
console.log(
  `${found} of ${totals.labelled} endpoints extracted, ${totals.invented} invented, ${totals.invalid} invalid drafts, ${totals.tests} tests`,
);
process.exitCode = found >= totals.labelled * 0.9 && totals.invented + totals.invalid === 0 ? 0 : 1;
