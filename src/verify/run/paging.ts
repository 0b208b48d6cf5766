const MOST_PAGES = 50;

/** The address of the page that holds the text that a test seeks, or else `url`. `seek` is the value of its header. */
export async function pageHolding(
  url: string,
  seek: string,
  read: (url: string) => Promise<string>,
): Promise<string> {
  const [name = '', step, text = ''] = seek.split(' ').map(decodeURIComponent);
  if ((await read(url)).includes(text)) return url;
  const [path, given] = url.split('?');
  const query = new URLSearchParams(given);
  let previous: string | undefined;
  for (let page = 1; page <= MOST_PAGES; page++) {
    query.set(name, String(page * Number(step)));
    const body = await read(`${path}?${query}`);
    if (body.includes(text)) return `${path}?${query}`;
    // Past the end, every page is the same.
    if (body === previous) break;
    previous = body;
  }
  return url;
}
