import { join } from 'node:path';
import { after, before } from 'node:test';
import { pathToFileURL } from 'node:url';
import { launchBrowser } from './browser.js';

/** For a suite: a function that writes a project's page and opens it. `events` gathers whatever it fetches or complains of. */
export function pageOpener() {
  let browser;
  before(async () => {
    browser = await launchBrowser();
  });
  after(() => browser.close());
  return async (t, repo, { args = [], env, ...options } = {}) => {
    const file = join(repo.home, 'report.html');
    repo.specgate(['check', ...args, '--format', 'html', '--output', file], { env });
    const page = await browser.newPage(options);
    t.after(() => page.close());
    const events = [];
    page.on('request', (request) => request.isNavigationRequest() || events.push(request.url()));
    for (const name of ['console', 'pageerror']) page.on(name, (event) => events.push(String(event)));
    await page.goto(pathToFileURL(file).href);
    return { page, events };
  };
}

export async function textsOf(page, selector) {
  return (await page.locator(selector).allTextContents()).map((text) => text.replace(/\s+/g, ' ').trim());
}
