// Draws the README's picture from a run of the demo. The words are the demo's, and only the colours are added.
import { execFileSync } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';

export const PICTURE = 'docs/images/blocked.svg';
const SCENES = [2, 3, 4];
const COLUMNS = 112;
const [CHARACTER_WIDTH, LINE_HEIGHT, MARGIN] = [7.9, 19, 18];
/** The first that fits a line gives its colour. */
const COLOURS = [
  [/^# /, '#9198a1'],
  [/^\$ /, '#79c0ff'],
  [/✗|^specgate blocked/, '#ff7b72'],
  [/^specgate: Proven/, '#56d364'],
  [/./, '#e6edf3'],
];

function wrapped(line) {
  if (line.length <= COLUMNS) return [line];
  const end = line.lastIndexOf(' ', COLUMNS);
  return [line.slice(0, end), ...wrapped(line.slice(end + 1))];
}

function textElement(row, index) {
  const [, colour] = COLOURS.find(([pattern]) => pattern.test(row));
  const text = row.replaceAll('&', '&amp;').replaceAll('<', '&lt;');
  const y = MARGIN + (index + 0.75) * LINE_HEIGHT;
  return `<text x="${MARGIN}" y="${y}" fill="${colour}" xml:space="preserve">${text}</text>`;
}

export function pictureOf(demoOutput) {
  const scenes = demoOutput.split(/^== \d+\. /m);
  const rows = SCENES.map((number) => `# ${scenes[number].trimEnd()}`)
    .join('\n\n')
    .split('\n')
    .flatMap(wrapped);
  const width = Math.ceil(COLUMNS * CHARACTER_WIDTH + 2 * MARGIN);
  const height = rows.length * LINE_HEIGHT + 2 * MARGIN;
  return [
    `<svg xmlns="http://www.w3.org/2000/svg" width="${width}" height="${height}" viewBox="0 0 ${width} ${height}">`,
    "<title>specgate blocks an agent's commit twice, then proves the feature</title>",
    '<rect width="100%" height="100%" rx="8" fill="#0d1117"/>',
    `<g font-family="Menlo, Consolas, 'DejaVu Sans Mono', monospace" font-size="13">`,
    ...rows.flatMap((row, index) => (row === '' ? [] : [textElement(row, index)])),
    '</g>',
    '</svg>\n',
  ].join('\n');
}

if (process.argv[1] === import.meta.filename) {
  const output = execFileSync(process.execPath, [join(import.meta.dirname, 'demo.js')], { encoding: 'utf8' });
  writeFileSync(join(import.meta.dirname, '..', PICTURE), pictureOf(output));
}
