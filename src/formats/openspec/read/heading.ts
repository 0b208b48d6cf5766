import type { Place } from '../../../core/text-file.ts';

export interface Heading extends Place {
  /** The end of the heading's own line. */
  end: number;
  depth: number;
  title: string;
  /** Where the next heading of this depth or less starts. */
  sectionEnd: number;
  children: Heading[];
}
