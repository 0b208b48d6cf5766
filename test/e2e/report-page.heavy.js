import assert from 'node:assert/strict';
import { describe, test } from 'node:test';
import axe from 'axe-core';
import { CHROMIUM } from '../support/browser.js';
import { findingsOf, scratchRepo } from '../support/repo.js';
import { pageOpener, textsOf } from '../support/report-page.js';
import { PROJECT, UNRULY_PROJECT } from '../support/report-project.js';

describe('the report page', { skip: !CHROMIUM && 'Chromium is not on PATH' }, () => {
  const show = pageOpener();

  async function open(t, files, options) {
    const repo = scratchRepo(t, files);
    return { ...(await show(t, repo, options)), findings: findingsOf(repo.check()) };
  }

  const unfold = (page) =>
    page.$$eval('details', (all) => all.map((each) => each.toggleAttribute('open', true)));

  test('shows health, findings, the matrix and the graph, and fetches nothing', async (t) => {
    const { page, events, findings } = await open(t, PROJECT);
    const cards = await textsOf(page, '.cards > div');
    for (const card of [
      'Specs passing1 of 3',
      'Tasks done1 of 2',
      'Features marked as done1 of 4',
      'Features proven0 of 4',
      'Criteria tested1 of 3',
    ]) {
      assert.ok(cards.includes(card), `${card} in ${cards}`);
    }
    assert.equal(await page.locator('.finding').count(), findings.length);
    assert.deepEqual(await textsOf(page, '[data-rule="ears/modal"] mark'), ['should']);
    assert.deepEqual(await textsOf(page, 'td + td'), [
      '✓ 1 Check the password○ 2 Refuse the rest',
      'tests/cart.test.js:2 signs in',
      '○ 2 Refuse the rest',
      'no test',
      'no task',
      'no test',
    ]);

    assert.deepEqual(await textsOf(page, '.graph b'), ['? cart', '▸ pay', '○ ship']);
    assert.deepEqual(await textsOf(page, '.loose b'), ['▸ about']);
    const colours = await page.$$eval('.graph .tile', (tiles) =>
      tiles.map((tile) => getComputedStyle(tile).backgroundColor),
    );
    assert.equal(new Set(colours).size, 3);
    assert.deepEqual(events, []);
  });

  test('is filtered and unfolded by keyboard alone', async (t) => {
    const { page, findings } = await open(t, PROJECT);
    const matching = () => page.locator('.finding:not([hidden])').count();
    async function tabTo(selector) {
      for (let presses = 0; presses < 40; presses++) {
        await page.keyboard.press('Tab');
        if (await page.locator(`${selector}:focus`).count()) return;
      }
      assert.fail(`Tab never reached ${selector}`);
    }

    await tabTo('[href="#rule=document/unfilled-field"]');
    await page.keyboard.press('Enter');
    await page.getByText(`2 of ${findings.length} findings match`).waitFor();
    await tabTo('[type=search]');
    await page.keyboard.type('job TITLE');
    assert.equal(await page.locator('.finding:visible').count(), 1);
    await tabTo('[type=reset]');
    await page.keyboard.press('Enter');
    await page.locator('#shown:empty').waitFor({ state: 'attached' });
    assert.equal(await matching(), findings.length);

    await tabTo('[value=error]');
    await page.keyboard.press('Space');
    assert.equal(await matching(), findings.filter(({ severity }) => severity !== 'error').length);
    await tabTo('#requirements summary');
    await page.keyboard.press('Enter');
    assert.equal(await page.locator('table').isVisible(), false);
    await tabTo('.graph');
  });

  test('passes an accessibility audit in light and dark, and fits a phone', async (t) => {
    const { page } = await open(t, PROJECT, { viewport: { width: 320, height: 640 } });
    await unfold(page);
    await page.evaluate(axe.source);
    const background = () => page.evaluate(() => getComputedStyle(document.body).backgroundColor);
    const backgrounds = [];
    for (const colorScheme of ['light', 'dark']) {
      await page.emulateMedia({ colorScheme });
      const { violations } = await page.evaluate(() => globalThis.axe.run());
      assert.deepEqual(
        violations.map(({ id, nodes }) => `${id}: ${nodes[0].html}`),
        [],
      );
      backgrounds.push(await background());
    }
    assert.notEqual(backgrounds[0], backgrounds[1]);
    await page.selectOption('#theme', 'light');
    assert.equal(await background(), backgrounds[0]);
    assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 320);
  });

  test("a spec's markup stays text, even without the content security policy", async (t) => {
    const { page, events } = await open(t, UNRULY_PROJECT, { bypassCSP: true });
    for (const section of ['#findings', '#requirements', '#features']) {
      assert.match(await page.textContent(section), /<script>window\.ran=1<\/script>/, section);
    }
    assert.deepEqual(
      [await page.locator('script, img').count(), await page.evaluate(() => window.ran), events],
      [1, undefined, []],
    );
  });

  test('shows the findings without scripts', async (t) => {
    const { page } = await open(t, PROJECT, { javaScriptEnabled: false });
    assert.equal(await page.locator('#filters').isVisible(), false);
    assert.equal(await page.locator('.finding').first().isVisible(), true);
  });
});
