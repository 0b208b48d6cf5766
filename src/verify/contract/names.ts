import { digest } from '../../core/digest.ts';
import type { TextFile } from '../../core/text-file.ts';
import { collapseSpace } from '../../core/words.ts';

export function isOpenApi(path: string): boolean {
  return /\.(?:ya?ml|json)$/i.test(path);
}

/** `design.openapi.yaml` for `design.md`. */
export function contractPathOf(design: string): string {
  return isOpenApi(design) ? design : `${design.replace(/\.[^./]*$/, '')}.openapi.yaml`;
}

/** What a contract records of its design. Wrapping a line or changing line ends leaves it the same. */
export function designDigest({ text }: TextFile): string {
  return `sha-${digest(collapseSpace(text)).slice(0, 12)}`;
}
