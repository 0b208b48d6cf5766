import { CannotCheck } from '../core/errors.ts';
import { didYouMean, quote } from '../core/words.ts';
import type { FeatureList } from '../formats/features/read/list.ts';
import { indexByName } from '../formats/features/read/model.ts';
import type { Subject } from './inventory.ts';

/** `name` is a feature's id or label, after `<list>#` where two lists have it. */
export function findFeature(lists: readonly FeatureList[], name: string): Subject {
  const matches = lists.flatMap((list) => {
    const prefix = `${list.file.path}#`;
    const feature = indexByName(list.features).get(
      name.startsWith(prefix) ? name.slice(prefix.length) : name,
    );
    return feature ? [{ list, feature }] : [];
  });
  const [first, second] = matches;
  if (first && second) {
    throw new CannotCheck(
      `${quote(name)} is in more than one list. Say which: --feature ${first.list.file.path}#${name}`,
    );
  }
  if (first) return first;
  const broken = lists.find(({ faults }) => faults.length > 0);
  const names = lists.flatMap(({ features }) => features.map((each) => each.name));
  const hint = broken ? ` ${broken.file.path} is not valid JSON.` : didYouMean(name, names);
  throw new CannotCheck(`Found no feature ${quote(name)}.${hint}`);
}
