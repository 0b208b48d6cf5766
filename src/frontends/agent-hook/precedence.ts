import { projectCalls } from '../../install/agents/present.ts';
import { type AgentName, VENDORS } from '../../install/agents/vendors.ts';

/** The settings entry that started this process. */
export interface Entry {
  /** The agent whose settings hold it. */
  named: AgentName;
  user: boolean;
  verify: boolean;
}

/**
 * A client may load several entries, and only one of them answers: the project's in the client's own settings,
 * else the project's in Claude Code's, else the user's.
 */
export function isOutranked({ named, user }: Entry, client: AgentName, root: string): boolean {
  const isBorrowed = client !== named;
  if (isBorrowed && projectCalls(root, client).length > 0) return true;
  const started = isBorrowed ? root : process.env[VENDORS[named].user?.startFolder ?? ''];
  return user && started !== undefined && projectCalls(started, named).length > 0;
}
