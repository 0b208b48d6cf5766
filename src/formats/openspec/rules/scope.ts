import type { Problem, Rule } from '../../../core/rule.ts';
import type { Change, PlacedDelta } from '../read/change.ts';
import type { MainSpec } from '../read/main-spec.ts';
import type { OpenSpecModel } from '../read/model.ts';

type Check = Rule<OpenSpecModel>['check'];

export function onSpec(check: (spec: MainSpec) => Iterable<Problem>): Check {
  return ({ spec }) => (spec ? check(spec) : []);
}

export function onChange(check: (change: Change) => Iterable<Problem>): Check {
  return ({ change }) => (change ? check(change) : []);
}

export function onEachDelta(check: (delta: PlacedDelta) => Iterable<Problem>): Check {
  return onChange(({ deltas }) => deltas.flatMap((delta) => [...check(delta)]));
}
