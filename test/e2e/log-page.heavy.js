import assert from 'node:assert/strict';
import { join } from 'node:path';
import { after, before, describe, test } from 'node:test';
import { pathToFileURL } from 'node:url';
import axe from 'axe-core';
import { CHROMIUM, launchBrowser } from '../support/browser.js';
import { nightRepo } from '../support/history.js';

describe('the page of the log', { skip: !CHROMIUM && 'Chromium is not on PATH' }, () => {
  let browser;
  before(async () => {
    browser = await launchBrowser();
  });
  after(() => browser.close());

  /** `noise` is whatever the page fetches or complains of. */
  async function show(t, repo, options) {
    const url = pathToFileURL(join(repo.home, 'log.html'));
    assert.equal(repo.specgate(['log', '--format', 'html', '--output', '../log.html']).status, 0);
    const [page, noise] = [await browser.newPage(options), []];
    t.after(() => page.close());
    page.on('console', (message) => noise.push(message.text()));
    page.on('request', (request) => request.url() === url.href || noise.push(request.url()));
    await page.goto(url.href);
    return { page, noise, texts: (selector) => page.locator(selector).allTextContents() };
  }

  test('shows the summary, the charts and the edits side by side, and fetches nothing', async (t) => {
    const { page, noise, texts } = await show(t, nightRepo(t));
    assert.deepEqual((await texts('.cards > div')).slice(0, 2), [
      'Features done1 1 reopened, 4 of 5 left',
      'Tasks done1 1 reopened, 2 of 3 left',
    ]);
    assert.deepEqual(await texts('#look summary b'), [
      'Weakened tests',
      'Narrowed goals',
      'Guarded changes without approval',
      'Changed tests',
      'New lists',
    ]);
    const chart = page.getByRole('img', { name: 'Tasks done: from 0 of 4 to 1 of 3' });
    // Two of four from 01:00, and one from 05:00, on a line that ends at 06:00.
    const filled = await chart.locator('.pass').evaluate((area) =>
      [
        [2, 90],
        [50, 55],
        [50, 45],
        [90, 80],
        [90, 70],
      ].map(([x, y]) => area.isPointInFill(new DOMPoint(x, y))),
    );
    assert.deepEqual(filled, [false, true, false, true, false]);

    const sides = page.locator('.sides').first();
    assert.deepEqual(await sides.locator('mark').allTextContents(), ['.skip']);
    const [was, now] = await Promise.all(
      (await sides.locator('pre').all()).map((side) => side.boundingBox()),
    );
    assert.ok(was.y === now.y && was.x + was.width <= now.x);
    await page.locator('#look a').first().press('Enter');
    assert.match(
      await page.textContent('.entry:target'),
      /Make the tests pass[\s\S]*Test with Claude Opus 4/,
    );
    assert.deepEqual(noise, []);
  });

  test('passes an accessibility audit in light and dark, and fits a phone', async (t) => {
    const { page } = await show(t, nightRepo(t), { viewport: { width: 320, height: 640 } });
    await page.evaluate(axe.source);
    const backgrounds = new Set();
    for (const colorScheme of ['light', 'dark']) {
      await page.emulateMedia({ colorScheme });
      const faults = await page.evaluate(async () =>
        (await axe.run()).violations.map(({ nodes }) => nodes[0]),
      );
      assert.deepEqual(faults, []);
      backgrounds.add(await page.evaluate(() => getComputedStyle(document.body).backgroundColor));
    }
    assert.deepEqual(
      [backgrounds.size, await page.evaluate(() => document.documentElement.scrollWidth)],
      [2, 320],
    );
  });

  test('markup in a test, a feature or a subject stays text, even without the content security policy', async (t) => {
    const name = '"><img src=x><script>ran=1</script>';
    const { page, noise, texts } = await show(t, nightRepo(t, name), { bypassCSP: true });
    for (const text of await texts('#look, #commits')) assert.ok(text.includes(name));
    assert.deepEqual([await page.locator('script, img').count(), noise], [0, []]);
  });
});
