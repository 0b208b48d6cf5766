import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';

const PACKAGE_FOLDER = /^.*node_modules[\\/](?:@[^\\/]+[\\/])?[^\\/]+/;
const NOTICE_FILE = /^(?:licen[cs]e|notice|copying)/i;

const INTRODUCTION = `specgate includes code from the packages below, each under its own licence.
The files in grammars/ come from @vscode/tree-sitter-wasm, which builds them from the
MIT-licensed parser and grammars of the tree-sitter project (https://github.com/tree-sitter).
`;

function noticeOf(folder) {
  const { name, version, license, author } = JSON.parse(readFileSync(join(folder, 'package.json'), 'utf8'));
  const texts = readdirSync(folder)
    .filter((file) => NOTICE_FILE.test(file))
    .map((file) => readFileSync(join(folder, file), 'utf8').trim());
  const credit = `The package has no licence file. Its author: ${author?.name ?? author ?? 'not named'}.`;
  return `${name} ${version} (${license})\n\n${texts.join('\n\n') || credit}\n`;
}

/** The licence texts of the packages that these files belong to. */
export function licenceNotices(files) {
  const folders = new Set(files.flatMap((file) => PACKAGE_FOLDER.exec(file) ?? []));
  const notices = new Set([...folders].map(noticeOf).sort());
  return [INTRODUCTION, ...notices].join(`\n${'-'.repeat(80)}\n`);
}
