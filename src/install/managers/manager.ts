import type { HookName } from '../../guard/compare/hook-lines.ts';
import type { HookSite } from '../site.ts';

/** A manager's config as the working tree has it. */
export interface ManagerConfig {
  /** From the root. */
  path: string;
  text: string;
}

export interface Addition {
  /** Those that do not call specgate yet. */
  hooks: readonly HookName[];
  modules: string;
  /** Where this clone has its hooks. */
  site: HookSite;
}

/** Edits one manager's config. Both give the new text. */
export interface ConfigEditor {
  add(config: ManagerConfig, addition: Addition): string;
  remove(config: ManagerConfig): string;
}
