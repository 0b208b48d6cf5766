import type { Format } from '../../core/format.ts';
import { taskProgress } from '../../core/requirement.ts';
import { requirements, tasks } from './read/exposed.ts';
import { loadOpenSpec, type OpenSpecModel } from './read/model.ts';
import { openspecRules } from './rules/index.ts';
import { starter } from './starter.ts';

export const openspecFormat: Format<OpenSpecModel> = {
  rules: openspecRules,
  load: loadOpenSpec,
  progress: (model) => taskProgress(tasks(model)),
  requirements,
  tasks,
  starter,
};
