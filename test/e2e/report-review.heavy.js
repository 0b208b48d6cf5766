import assert from 'node:assert/strict';
import { describe, test } from 'node:test';
import { CHROMIUM } from '../support/browser.js';
import { feature, featureList } from '../support/features.js';
import { ovenRequirements, SHALL, SHOULD } from '../support/oven.js';
import { findingsOf, scratchRepo } from '../support/repo.js';
import { pageOpener, textsOf } from '../support/report-page.js';
import { PROJECT } from '../support/report-project.js';
import { built, done } from '../support/shop.js';

const SCREENS = { desktop: { width: 1280, height: 800 }, phone: { width: 360, height: 640 } };
const ODD = '.specs/login & é #2';
/** Enough findings that their lists start out closed. */
const LARGE = { ...PROJECT, [`${ODD}/requirements.md`]: ovenRequirements(...Array(14).fill(SHOULD)) };
const specsShown = (page) =>
  page.$$eval('[data-spec]:not([hidden])', (parts) => [...new Set(parts.map(({ dataset }) => dataset.spec))]);
const isOnScreen = (locator) =>
  locator.evaluate(
    (part) =>
      part.checkVisibility() &&
      part.getBoundingClientRect().top >= 0 &&
      part.getBoundingClientRect().top < innerHeight,
  );

describe('the report page, for a reviewer', { skip: !CHROMIUM && 'Chromium is not on PATH' }, () => {
  const show = pageOpener();
  /** Runs the steps at each width. */
  const review = (name, prepare, steps) =>
    test(name, async (t) => {
      const repo = prepare(t);
      for (const [screen, viewport] of Object.entries(SCREENS)) {
        await t.test(screen, async (t) => {
          const open = (options) => show(t, repo, { viewport, ...options });
          const { page, events } = await open();
          await steps(page, { repo, open: async (options) => (await open(options)).page });
          assert.deepEqual(events, []);
          assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), viewport.width);
        });
      }
    });
  const having = (files) => (t) => scratchRepo(t, files);

  review('one spec has an address, which opens on it', having(LARGE), async (page) => {
    await page.getByLabel('Filter by spec').selectOption('.specs/login');
    assert.deepEqual(await specsShown(page), ['.specs/login']);
    assert.equal(await page.locator('#features').isVisible(), false);
    await page.getByLabel('Filter by spec').selectOption(ODD);
    const address = page.url();
    await page.goto('about:blank');
    await page.goto(address);
    assert.deepEqual(await specsShown(page), [ODD]);
    assert.ok(await isOnScreen(page.locator('.finding:not([hidden])').first()));
    await page.getByRole('link', { name: 'Requirements', exact: true }).click();
    await page.waitForFunction(
      () => Math.abs(document.getElementById('requirements').getBoundingClientRect().top) < 100,
    );
    assert.deepEqual(await specsShown(page), [ODD]);

    await page.goto(address.replace(/#.*/, '#spec=.specs/gone'));
    await page.getByText('This report has no spec .specs/gone').waitFor();
    await page.getByRole('button', { name: 'Clear' }).click();
    await page.locator('.spec[data-spec="features.json"] summary').click();
    await page.getByRole('link', { name: 'Show only this spec' }).click();
    await page.getByText('Only features.json').waitFor();
    assert.deepEqual(
      [await specsShown(page), new URL(page.url()).hash],
      [['features.json'], '#spec=features.json'],
    );
  });

  review('the filters survive reload and Back', having(LARGE), async (page) => {
    const matching = () => page.locator('.finding:not([hidden])').count();
    const all = await matching();
    await page.getByLabel('Filter by rule').selectOption('ears/modal');
    await page.getByLabel('Search').pressSequentially('wrong 401');
    await page.locator('[name=kind][value=warning]').uncheck();
    await page.reload();
    assert.deepEqual(
      [
        await matching(),
        await page.getByLabel('Search').inputValue(),
        await page.isChecked('[name=kind][value=warning]'),
      ],
      [1, 'wrong 401', false],
    );
    await page.goBack();
    await page.goBack();
    await page.getByText(`15 of ${all} findings match`).waitFor();
    await page.goBack();
    await page.locator('#shown:empty').waitFor({ state: 'attached' });
    assert.equal(await matching(), all);
  });

  const UNPLANNED = {
    '.specs/oven/requirements.md': ovenRequirements(SHALL),
    '.specs/oven/tasks.md': '- [ ] 1. Build it\n',
  };
  review('"no task" and "no test" have a switch each', having({ ...PROJECT, ...UNPLANNED }), async (page) => {
    const criteria = () => textsOf(page, 'td:first-child > b:visible');
    assert.deepEqual(await textsOf(page, '[data-spec=".specs/oven"] td + td'), ['no task', 'no test']);
    await page.getByLabel('no task').check();
    assert.deepEqual(await criteria(), ['1.3', '1.1']);
    await page.getByLabel('no task').uncheck();
    await page.getByLabel('no test').check();
    await page.reload();
    assert.deepEqual(await criteria(), ['1.2', '1.3', '1.1']);
  });

  review('no specs is no pass', having({}), async (page) => {
    assert.match(await page.title(), /^Nothing checked/);
    assert.equal(await page.locator('.pass').count(), 0);
  });

  const committed = (t) => scratchRepo(t).record().record(PROJECT).write({ 'other-report.sarif': '{}' });
  review('it names its commit, its branch and --strict', committed, async (page, { repo, open }) => {
    const origin = async (options) => (await textsOf(await open(options), '#origin:visible'))[0];
    const commit = `Commit ${repo.git('rev-parse', 'HEAD').slice(0, 12)}`;
    assert.deepEqual(await textsOf(page, '#origin:visible'), [`${commit} · branch main`]);
    assert.equal(
      await origin({ args: ['--range', 'HEAD~..HEAD'] }),
      `${commit} · branch main · the commits of HEAD~..HEAD`,
    );
    repo.write({ '.specs/login/design.md': '# Design\n' }).git('checkout', '--quiet', '--detach');
    assert.equal(
      await origin({ args: ['--strict'], env: { GITHUB_HEAD_REF: 'fix/<b>' } }),
      `${commit} · branch fix/<b> · with uncommitted changes · --strict, so warnings fail`,
    );
    repo.write({ '.specs/login/design.md': null }).git('checkout', '--quiet', 'main');
  });

  const NEEDS = { a: [], b: ['a', 'c'], c: ['b'], d: ['c'], e: ['d', 'e'], f: ['e'] };
  const TANGLED = featureList(
    ...Object.entries(NEEDS).map(([id, dependencies]) => feature(id, { dependencies })),
    ...[...'ghijkl'].map((id) => feature(id, { dependencies: ['f'] })),
  );
  review('the graph marks cycles, draws a loop, and fits when told to', having(TANGLED), async (page) => {
    assert.deepEqual(await textsOf(page, '.graph .error b'), ['○ ↻ b', '○ ↻ c', '○ ↻ e']);
    const ends = await page.$$eval('.edges .cycle', (lines) => lines.map(({ dataset }) => dataset.ends));
    assert.deepEqual(ends.sort(), ['1 2', '2 1', '4 4']);
    const touched = await page.$eval('[data-ends="4 4"]', (loop) => {
      const points = [0, loop.getTotalLength()].map((length) => loop.getPointAtLength(length));
      const boxes = [...document.querySelectorAll('[data-node]')];
      const holds = ({ x, y, width, height }, point) =>
        point.x >= x - 1 && point.x <= x + width + 1 && point.y >= y - 1 && point.y <= y + height + 1;
      return points.map((point) => boxes.find((box) => holds(box.getBBox(), point))?.dataset.node);
    });
    assert.deepEqual(touched, ['4', '4']);

    await page.getByLabel('Shrink to fit').check();
    assert.ok(await page.$eval('.graph', (graph) => graph.scrollWidth <= graph.clientWidth));
    await page.getByText('The drawing as a list').click();
    await page.getByText('waiting; in a cycle; needs a, c').waitFor();
  });

  review('printing holds every finding', having(LARGE), async (page, { repo, open }) => {
    const total = findingsOf(repo.check()).length;
    const printed = (each) =>
      each.$$eval('.finding', (items) => items.filter((item) => item.checkVisibility()).length);
    const onScreen = await printed(page);
    assert.ok(onScreen < total);
    await page.evaluate(() =>
      addEventListener('beforeprint', () => {
        window.printed = document.querySelectorAll('[open] .finding').length;
      }),
    );
    await page.pdf();
    assert.deepEqual([await page.evaluate(() => window.printed), await printed(page)], [total, onScreen]);
    const plain = await open({ javaScriptEnabled: false });
    await plain.emulateMedia({ media: 'print' });
    assert.equal(await printed(plain), total);
  });

  const OPTIONAL = { '.specs/login/tasks.md': PROJECT['.specs/login/tasks.md'].replace('[ ] 2', '[ ]* 2') };
  review(
    'task titles, optional tasks and reasons need no hover',
    having({ ...PROJECT, ...OPTIONAL }),
    async (page, { repo }) => {
      assert.deepEqual((await textsOf(page, 'td:nth-child(2) p:visible')).slice(0, 2), [
        '✓ 1 Check the password',
        '○ 2 optional Refuse the rest',
      ]);
      const [reason] = await textsOf(page, '[data-rule="ears/modal"] .reason:visible');
      assert.ok(
        repo.specgate(['explain', 'ears/modal']).stdout.replace(/\s+/g, ' ').includes(reason),
        reason,
      );
    },
  );

  function verified(t) {
    const repo = scratchRepo(t).record({
      ...done('add', 'total', 'tax'),
      ...built('add'),
      ...built('total', 3),
      ...built('tax'),
    });
    repo.specgate(['verify', '--feature', 'add', '--feature', 'total']);
    return repo;
  }
  review('it says what is proven, and ticks nothing else', verified, async (page) => {
    assert.deepEqual(await textsOf(page, '#proof .entry > p:first-child:visible'), [
      '✕ failing total',
      '? unproven tax',
      '✓ proven add',
    ]);
    assert.match(await page.textContent('#proof pre'), /3 == 2/);
    assert.deepEqual(await textsOf(page, '.tile b'), ['✓ add', '✕ total', '? tax', '▸ refund']);
    assert.ok((await textsOf(page, '.cards > div')).includes('Features proven1 of 4'));
    assert.match(await page.title(), /^Failed/);
  });
});
