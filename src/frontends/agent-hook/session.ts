import type { Workspace } from '../../engine/workspace.ts';
import type { Repository } from '../../git/repository.ts';

export type GitWorkspace = Workspace & { repository: Repository };

/** One thing that the hooks of a session pass on to each other. It lives in the cache, so it may be lost. */
export interface Note<Value> {
  read(): Value | undefined;
  write(value: Value): void;
}

export function noteOf<Value>({ cache }: Workspace, session: string, topic: string): Note<Value> {
  const name = `agent ${session} ${topic}`;
  return {
    read() {
      const [newest] = cache.values<Value>(name);
      return newest;
    },
    write: (value) => cache.add(name, value),
  };
}
