import { type MarkdownDocument, type Section, withSubsections } from '../../../syntax/markdown/document.ts';

interface SectionNames {
  strict: RegExp;
  /** Also the names that Kiro and cc-sdd write, in their languages. */
  loose: RegExp;
}

const anyName = (...names: string[]): RegExp => new RegExp(names.join('|'), 'i');

export const DESIGN_SECTIONS = {
  Overview: {
    strict: /(?<!architecture )\boverview\b/i,
    loose: anyName(
      'overview|introduction|summary|概要|概述|概览|개요|обзор',
      'resumen|visi[oó]n general|visão geral|descripción general|aperçu|vue d.ensemble|übersicht|überblick',
    ),
  },
  Architecture: {
    strict: /\barchitecture\b/i,
    loose: /architect|ar(?:qu|ch)itet|arquitect|architektur|アーキテクチャ|架构|架構|아키텍처|архитектур/i,
  },
  'Components and Interfaces': {
    strict: /\bcomponents? ?(?:and|&|&amp;|\/) ?interfaces?\b/i,
    loose: /[ck]omponent|composant|interface|コンポーネント|组件|元件|컴포넌트|구성 ?요소|компонент/i,
  },
  'Data Models': {
    strict: /\bdata models?\b/i,
    loose: anyName(
      'data (?:model|structure)|schema|modelos? de da[td]os|modèles? de données|datenmodell',
      'データモデル|数据模型|資料模型|데이터 모델|модел[иь] данных',
    ),
  },
} satisfies Record<string, SectionNames>;

export type DesignSection = keyof typeof DESIGN_SECTIONS;

export function sectionsNamed(design: MarkdownDocument, name: DesignSection, isStrict: boolean): Section[] {
  const pattern = DESIGN_SECTIONS[name][isStrict ? 'strict' : 'loose'];
  // A title such as "Architecture of the importer" names the document, not a section of it.
  const [title, other] = design.root.children;
  const isTitle = (section: Section): boolean => section === title && !other && section.children.length > 0;
  return design.sections.filter((section) => pattern.test(section.title) && !isTitle(section));
}

export function holds(section: Section, offset: number): boolean {
  return section.start <= offset && offset < section.end;
}

/** Whether the section has a subheading, label or table row of that name. */
export function hasTopic(section: Section, topic: string): boolean {
  const name = `(?:[a-z]{1,20} )?${topic.replace(/s$/, '')}s?`;
  const label = new RegExp(`\\b${name}[*_ ]{0,3}[:：]|(?:\\*\\*|__|\\| ?)${name} ?(?:\\*\\*|__|\\|)`, 'i');
  const heading = new RegExp(`\\b${name}\\b`, 'i');
  return withSubsections(section).some(({ title, body }) => heading.test(title) || label.test(body.text));
}
