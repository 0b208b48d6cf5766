import assert from 'node:assert/strict';
import { test } from 'node:test';
import { toReport } from '../../../src/core/finding.ts';
import { DELTA_PATH, deltaOf, specFile } from '../../../src/formats/openspec/rules/examples.ts';
import { checkFiles, faultsIn } from '../../support/in-memory.js';

const PURPOSE = '## 目的\n让厨师同时为几道菜计时。\n\n';
const STATEMENT = '计时结束时，烤箱 SHALL 鸣叫。\n';
const STEPS = '- **WHEN** 计时归零\n- **THEN** 烤箱鸣叫\n';
const chinese = (name = '闹钟') => `### 需求：${name}\n${STATEMENT}#### 场景：时间到\n${STEPS}`;
const english = (scenario = '时间到') =>
  `### Requirement: 闹钟\n${STATEMENT}#### Scenario: ${scenario}\n${STEPS}`;
const spec = (requirements) => specFile(`${PURPOSE}## 需求\n${requirements}`);
const delta = (text) => ({ [DELTA_PATH]: text });
const rules = async (files) => (await faultsIn(files)).map((fault) => fault.split(' ')[1]);

const SPANISH =
  '### Requisito: Alarma\nEl horno SHALL sonar.\n#### Escenario: Fin\nEl horno suena una vez.\n';

for (const [name, files, isChecked] of [
  ['a Chinese spec', spec(chinese()), true],
  ['English labels under Chinese sections', spec(english()), true],
  ['a Spanish spec', specFile(`## Propósito\nAvisa al cocinero.\n## Requisitos\n${SPANISH}`), true],
  ['a Chinese delta', delta(`## 新增需求\n${chinese()}`), false],
  ['Chinese labels under an English section', deltaOf('ADDED', chinese()), true],
]) {
  test(`${name} gets a note that fails --strict`, async () => {
    assert.deepEqual(await rules(files), []);
    const { specs } = await checkFiles(files);
    const notes = specs[0].findings.filter(({ rule }) => rule === 'openspec/translated-headings');
    assert.deepEqual(
      notes.map(({ notChecked, warnsIfNew }) => [!notChecked, warnsIfNew]),
      [[isChecked, true]],
    );
    assert.equal(toReport(specs, true).ok, false);
  });
}

for (const [name, files, expected] of [
  ['no Purpose', specFile(`## 需求\n${chinese()}`), ['no-purpose']],
  ['a later section is no Purpose', specFile(`## 需求\n${chinese()}## 备注\n无。\n`), ['no-purpose']],
  ['no scenario', spec(`${chinese()}### 需求：暂停\n${STATEMENT}`), ['no-scenario']],
  ['a repeated name', spec(chinese() + chinese()), ['duplicate-requirement']],
  ['an English delta that fits', { ...spec(chinese()), ...deltaOf('MODIFIED', english()) }, []],
  [
    'an English delta that drops a scenario',
    { ...spec(chinese()), ...deltaOf('MODIFIED', english('静音')) },
    ['dropped-scenario'],
  ],
  ['a delta that has no scenarios', delta(`## 需求\n### 约束\n${STATEMENT}`), ['empty-delta']],
  ['numbers for labels', delta(`## 需求\n### R1: 闹钟\n#### 场景：时间到\n${STEPS}`), ['empty-delta']],
  [
    'other English labels',
    delta('## New\n### Feature: Alarm\nIt beeps.\n#### Case: Time is up\nIt beeps.\n'),
    ['empty-delta'],
  ],
]) {
  test(`translated or not: ${name}`, async () => assert.deepEqual(await rules(files), expected));
}

for (const [rule, part] of [
  ['delta-in-spec', (name) => `## ADDED Requirements\n${chinese(name)}`],
  ['no-scenario', (name) => `### ${name}\nA note.\n`],
]) {
  test(`a layout that breaks ${rule} throughout is one finding`, async () => {
    const files = specFile(`## Purpose\nTimers.\n## Requirements\n${['A', 'B', 'C'].map(part).join('')}`);
    const { specs } = toReport((await checkFiles(files)).specs);
    const found = specs[0].findings.filter((finding) => finding.rule === `openspec/${rule}`);
    assert.equal(found.length, 1);
    assert.match(found[0].message, /2 more places/);
  });
}
