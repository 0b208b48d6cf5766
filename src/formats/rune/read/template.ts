import { SLOT_IN_CODE } from '../../../english/placeholders/words.ts';
import { type Item, itemsOf, type WrittenSpec } from './written.ts';

const STRING = /"[^"\n]{0,500}"|'[^'\n]{0,500}'/g;

/** The first `<placeholder>` outside strings, which may well hold HTML. */
export function slotIn({ text }: Item): string | undefined {
  return SLOT_IN_CODE.exec(text.replace(STRING, '""').replace(/template ?<[^<>]{0,200}>/g, ''))?.[0];
}

/** Its name is still a placeholder, or its signature, rules and tests all hold one. */
export function isTemplate(spec: WrittenSpec): boolean {
  const hasSlot = (field: string): boolean => itemsOf(spec, field).some(slotIn);
  const isNameless = /\b(?:def|function|func|fn) <\w{2,80}>\(/.test(
    itemsOf(spec, 'SIGNATURE')[0]?.text ?? '',
  );
  return isNameless || ['SIGNATURE', 'BEHAVIOR', 'TESTS'].every(hasSlot);
}
