import type { Report } from '../core/finding.ts';
import type { Checker } from '../engine/checker.ts';
import { LOCATORS } from '../formats/registry.ts';
import type { MarkdownPart } from '../report/markdown.ts';
import type { Paint } from '../report/style.ts';

export interface ReportContext {
  /** The checker that gave the verdicts, for reports that show more of a spec than its findings. */
  checker: Checker;
  paint: Paint;
}

type Reporter = (report: Report, context: ReportContext) => Promise<string>;

/** Each loads its own code only when it is chosen. */
export const REPORTERS = {
  text: async (report, { paint }) => (await import('../report/text.ts')).textReport(report, paint),
  json: async (report) => JSON.stringify(report, null, 2),
  markdown: async (report, { checker }) =>
    (await import('../report/markdown.ts')).markdownReport(await markdownParts(report, checker)),
} satisfies Record<string, Reporter>;

export const REPORT_FORMATS = Object.keys(REPORTERS) as (keyof typeof REPORTERS)[];

function markdownParts(report: Report, checker: Checker): Promise<MarkdownPart[]> {
  return Promise.all(
    report.specs.map(async (verdict) => {
      const locator = LOCATORS.find(({ id }) => id === verdict.format);
      const loaded = locator && (await checker.load({ locator, path: verdict.path }));
      return { verdict, layout: loaded?.format.markdown?.bind(loaded.format, loaded.model) };
    }),
  );
}
