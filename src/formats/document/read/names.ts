/** A heading or label without its case, numbering, emoji, punctuation or a closing remark in brackets. */
export function keyOf(written: string): string {
  const words = written.slice(0, 200).normalize('NFKC').toLowerCase().replaceAll('&', ' and ');
  const bare = words
    .replace(/(?<=\S)\s*\([^()]*\)[\s:]*$|\s*\{#[\w-]+\}$/, '')
    .replace(/^[^\p{L}\d]*(?:\d[\d.]*[.):]?|[ivx]+[.)])\s+(?=\S)/u, '');
  return (bare.match(/[\p{L}\d][\p{L}\p{M}\d]*/gu) ?? []).join(' ');
}

/** The keys of each name in a template's "Context|Background". */
export function keysOf(names: string): string[] {
  return names.split('|').map(keyOf);
}

export function firstName(names: string): string {
  return (names.split('|')[0] ?? '').trim();
}
