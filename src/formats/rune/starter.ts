import type { ExampleFiles } from '../../core/rule.ts';

export function starter(_kind: string, slug = 'my_function'): ExampleFiles {
  const name = slug.replace(/[.-]/g, '_').replace(/^\d/, '_$&');
  const text = `---
meta:
  name: ${name}
  language: python
---

RUNE: ${name}

SIGNATURE: |
  def ${name}(<parameter>: <type>) -> <result type>

INTENT: |
  <Say what it does, in one to three sentences.>

BEHAVIOR:
  - WHEN <the input is invalid> THEN raise ValueError("<message>")
  - WHEN <condition> THEN return <result>
  - OTHERWISE return <default result>

TESTS:
  # Happy path
  - "${name}(<usual input>) == <default result>"
  # Boundary
  - "${name}(<input at the threshold>) == <result>"
  # Error
  - "${name}(<invalid input>) raises ValueError"
`;
  return { [`specs/${name}.rune`]: text };
}
