/** Names are matched in any letter case, and `|` parts the names that one section or field may go by. */
export interface TemplateField {
  name: string;
  /** Without it, the field may stand anywhere, front matter included. */
  section?: string;
}

/** What a kind of document must hold. src/config/template-schema.ts describes each key. */
export interface Template {
  path: string;
  file?: string;
  title?: string;
  requiredSections: string[];
  requiredFields: TemplateField[];
  optionalSections: string[];
  otherPlaceholders: 'error' | 'warning';
  summary: string[];
  nextStep?: string;
  input?: { folder: string; whenEmpty: string; whenFilled: string };
}
