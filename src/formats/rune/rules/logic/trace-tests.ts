import type { Callable } from '../../read/signature/callable.ts';
import { itemsOf, type WrittenSpec } from '../../read/written.ts';
import { bindCall, callablesNamed } from './binding.ts';
import type { TestCase } from './test-case.ts';
import { type Flow, follow, type Trace } from './trace.ts';
import type { Bindings, Value } from './values.ts';

type Subject = WrittenSpec & Flow & { callables: Callable[]; language: string };

const IGNORES_CASE =
  /case[- ]insensitiv|(?:ignor\w+|regardless of|any) (?:letter )?case|lower-?case[ds]|normali[sz]/i;
const IGNORES_SPACE = /\btrim|\bstrip|normali[sz]|(?:surrounding|leading|trailing) (?:white)?space/i;

export function traceTests(tests: readonly TestCase[], spec: Subject): Trace[] {
  const { callables, language, isClass } = spec;
  const blur = blurring(spec);
  return tests.flatMap((test) => {
    // X5 reports a wrong name. The other checks go by what was meant, so that one fault is one finding.
    const misnamed = test.undeclaredCall && !isClass && test.form === 'exact' ? [test.undeclaredCall] : [];
    return [...test.calls, ...misnamed].flatMap((call): Trace[] => {
      const binding = bindCall(
        call,
        call === test.undeclaredCall ? callables : callablesNamed(call.name, callables, language),
        language,
      );
      if ((call === test.undeclaredCall || call.isBare) && (!binding || binding.fault)) return [];
      return [{ test, call, binding, ...follow(spec, blur(binding?.values ?? new Map()), call.expected) }];
    });
  });
}

/** A spec may say outside BEHAVIOR that case or spaces do not count. Text that differs only so is left open. */
function blurring(spec: Subject): (values: Bindings) => Bindings {
  const remarks = ['INTENT', 'CONSTRAINTS', 'EDGE_CASES']
    .flatMap((field) => itemsOf(spec, field).map((item) => item.text))
    .join('\n');
  const [ignoresCase, ignoresSpace] = [IGNORES_CASE.test(remarks), IGNORES_SPACE.test(remarks)];
  const known = new Set(
    spec.rules.flatMap((rule) => rule.condition?.constants ?? []).filter((each) => typeof each === 'string'),
  );
  const folded = new Set([...known].map((text) => text.toLowerCase()));
  const isOpen = (value: Value): boolean =>
    typeof value === 'string' &&
    ((ignoresSpace && value !== value.trim()) ||
      (ignoresCase && !known.has(value) && folded.has(value.toLowerCase())));
  return (values) => new Map([...values].map(([name, value]) => [name, isOpen(value) ? undefined : value]));
}
