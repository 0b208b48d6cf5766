import type { Rule } from '../../../core/rule.ts';
import type { OpenSpecModel } from '../read/model.ts';
import { specFile, VALID_SPEC } from './examples.ts';

const IN_SPANISH = `## Propósito
Permite que el cocinero controle varios platos a la vez, para que nada se queme.

## Requisitos
### Requisito: Alarma
El horno SHALL sonar cuando termina el tiempo.

#### Escenario: Se acaba el tiempo
- **WHEN** el tiempo llega a cero
- **THEN** el horno suena
`;

export const translatedHeadings: Rule<OpenSpecModel> = {
  id: 'openspec/translated-headings',
  level: 'warning',
  summary:
    'The headings that OpenSpec reads are in English. This is a note, and a warning under --strict and at the commit that brings it.',
  reason: 'OpenSpec cannot use translated headings, but a translated edition of it can.',
  examples: { bad: specFile(IN_SPANISH), good: VALID_SPEC },
  *check({ spec, change }) {
    for (const { file, translation } of spec ? [spec] : (change?.deltas ?? [])) {
      if (!translation) continue;
      // Only its title tells whether a section adds, modifies or removes.
      const isUnread = !spec && translation.sections.length > 0;
      yield {
        file,
        start: translation.first.start,
        message: `Found translated headings, which only a translated edition of OpenSpec can use.${isUnread ? ' The delta is not checked.' : ''}`,
        subject: 'headings',
        fix: 'Write the headings in English. With such an edition, set this rule to "off" in the config.',
        certainty: isUnread ? 'not-checked' : undefined,
        isMinor: true,
        warnsIfNew: true,
      };
    }
  },
};
