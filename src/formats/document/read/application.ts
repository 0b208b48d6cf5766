import type { Template } from '../../../core/template.ts';

/** The built-in template, in the form that the config's `templates` take. */
export const APPLICATION: Template = {
  path: '**/applications/pending/*',
  file: 'application.md',
  title: 'Application',
  requiredSections: [
    'Organization Information|Organisation Information',
    'Job Information',
    'Job Description Summary',
  ],
  requiredFields: [
    { name: 'Organization Name|Organisation Name', section: 'Organization Information' },
    { name: 'Job Title', section: 'Job Information' },
  ],
  optionalSections: [
    'Match Strategy',
    'Key Messages',
    'Tone of Voice',
    'Research Notes',
    'Document Checklist',
    'Application Strategy Notes',
    'Timeline',
  ],
  otherPlaceholders: 'warning',
  summary: ['Location', 'Application Deadline|Deadline'],
  nextStep: 'Write or generate the CV and the cover letter for this application.',
  input: {
    folder: 'input',
    whenEmpty:
      'Add the job posting and other documents to input/ and run /populate-application, or fill in the sections by hand.',
    whenFilled: 'Run /populate-application to fill in the sections from those documents.',
  },
};
