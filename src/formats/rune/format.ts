import type { Format } from '../../core/format.ts';
import { loadRune, type RuneModel } from './read/model.ts';
import { runeMarkdown } from './report.ts';
import { runeRules } from './rules/index.ts';
import { starter } from './starter.ts';

export const runeFormat: Format<RuneModel> = {
  rules: runeRules,
  load: loadRune,
  markdown: runeMarkdown,
  starter,
};
