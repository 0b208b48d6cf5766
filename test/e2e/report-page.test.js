import assert from 'node:assert/strict';
import { join } from 'node:path';
import { after, before, describe, test } from 'node:test';
import { pathToFileURL } from 'node:url';
import axe from 'axe-core';
import { CHROMIUM, launchBrowser } from '../support/browser.js';
import { findingsOf, scratchRepo } from '../support/repo.js';
import { PROJECT, UNRULY_PROJECT } from '../support/report-project.js';

describe('the report page', { skip: !CHROMIUM && 'Chromium is not on PATH' }, () => {
  let browser;
  before(async () => {
    browser = await launchBrowser();
  });
  after(() => browser.close());

  /** `events` gathers whatever the page fetches or complains of. */
  async function open(t, files, options) {
    const repo = scratchRepo(t, files);
    const file = join(repo.home, 'report.html');
    repo.specgate(['check', '--format', 'html', '--output', file]);
    const page = await browser.newPage(options);
    t.after(() => page.close());
    const events = [];
    page.on('request', (request) => request.isNavigationRequest() || events.push(request.url()));
    for (const name of ['console', 'pageerror']) page.on(name, (event) => events.push(String(event)));
    await page.goto(pathToFileURL(file).href);
    return { page, events, findings: findingsOf(repo.check()) };
  }

  const textsOf = async (page, selector) =>
    (await page.locator(selector).allTextContents()).map((text) => text.replace(/\s+/g, ' ').trim());
  const unfold = (page) =>
    page.$$eval('details', (all) => all.map((each) => each.toggleAttribute('open', true)));

  test('shows health, findings, the matrix and the graph, and fetches nothing', async (t) => {
    const { page, events, findings } = await open(t, PROJECT);
    const cards = await textsOf(page, '.cards > div');
    for (const card of [
      'Specs passing1 of 3',
      'Tasks done1 of 2',
      'Features passing1 of 4',
      'Criteria tested1 of 3',
    ]) {
      assert.ok(cards.includes(card), `${card} in ${cards}`);
    }
    assert.equal(await page.locator('.finding').count(), findings.length);
    assert.deepEqual(await textsOf(page, '[data-rule="ears/modal"] mark'), ['should']);
    assert.deepEqual(await textsOf(page, 'td + td'), [
      '✓ 1 ○ 2',
      'cart.test.js:2',
      '○ 2',
      'no test',
      'no task',
      'no test',
    ]);
    await page.getByLabel('Only criteria that lack').check();
    assert.equal(await page.locator('td:first-child:visible').count(), 2);

    assert.deepEqual(await textsOf(page, '.graph b'), ['✓ cart', '▸ pay', '○ ship']);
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

    await tabTo('[data-show-rule="document/unfilled-field"]');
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
