import type { Scenario } from '../scenario.ts';

/** A test that is worth having. `write` throws NotStated where the design does not support it. */
export interface Case {
  /** What follows the endpoint's name in the title: "rejects a missing title". */
  name: string;
  exercises: string;
  write(scenario: Scenario): void;
}
