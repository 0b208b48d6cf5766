import { conflictMarkersRule } from '../../core/conflict-markers.ts';
import { withEmptyFileRule } from '../../core/empty-file.ts';
import type { Format } from '../../core/format.ts';
import { type DocumentModel, loadDocument } from './read/model.ts';
import { documentMarkdown } from './report.ts';
import { COMPLETE } from './rules/examples.ts';
import { missingField, unfilledField } from './rules/fields.ts';
import { placeholder, unpopulated } from './rules/placeholders.ts';
import { emptySection, missingFile, missingSection } from './rules/sections.ts';
import { starter } from './starter.ts';

const conflictMarkers = conflictMarkersRule<DocumentModel>({
  format: 'document',
  texts: ({ content }) => [content.document],
  example: COMPLETE,
});

export const documentFormat: Format<DocumentModel> = {
  rules: withEmptyFileRule(
    [
      missingFile,
      missingSection,
      emptySection,
      missingField,
      unfilledField,
      placeholder,
      unpopulated,
      conflictMarkers,
    ],
    {
      format: 'document',
      files: ({ file, isAbsent }) => ({ essential: isAbsent ? [] : [file] }),
      example: COMPLETE,
    },
  ),
  load: loadDocument,
  markdown: documentMarkdown,
  starter,
};
