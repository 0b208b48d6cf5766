import { basename } from 'node:path';
import { levelsAt } from '../../config/spec-settings.ts';
import type { Claim } from '../../core/claim.ts';
import { jsonText, printable } from '../../core/escape.ts';
import type { Report } from '../../core/finding.ts';
import type { Checker } from '../../engine/checker.ts';
import type { Repository } from '../../git/repository.ts';
import { packageVersion } from '../../installation.ts';
import type { MarkdownPart } from '../../report/markdown.ts';
import { type Paint, plain } from '../../report/style.ts';
import { paintFor, print, tell } from '../../terminal/output.ts';
import type { CheckOptions } from './page-origin.ts';
import { loadVerdict, ruleNotes } from './spec-details.ts';

export interface ReportContext {
  /** The checker that gave the verdicts, for reports that show more of a spec than its findings. */
  checker: Checker;
  root: string;
  repository?: Repository;
  paint: Paint;
  /** Whether the text report leaves no finding out. */
  showsAll?: boolean;
  options: CheckOptions;
}

type Reporter = (report: Report, context: ReportContext) => Promise<string>;

/** Each loads its own code only when it is chosen. */
const REPORTERS = {
  text: async (report, { paint, showsAll }) =>
    (await import('../../report/text.ts')).textReport(report, paint, showsAll),
  json: async (report) => jsonText(report),
  markdown: async (report, context) =>
    (await import('../../report/markdown.ts')).markdownReport(await markdownParts(report, context)),
  sarif: async (report) => {
    const { sarifOverflow, sarifReport } = await import('../../report/sarif.ts');
    const overflow = sarifOverflow(report);
    if (overflow) tell(overflow);
    return sarifReport(report, await ruleNotes(report), packageVersion());
  },
  github: async (report) => (await import('../../report/github.ts')).githubReport(report),
  junit: async (report) => (await import('../../report/junit.ts')).junitReport(report),
  html: async (report, context) =>
    (await import('../../report/page/page.ts')).htmlReport({
      project: basename(context.root),
      origin: await (await import('./page-origin.ts')).pageOrigin(
        report,
        context.repository,
        context.options,
      ),
      claims: await claimsOf(report, context),
      version: packageVersion(),
      report,
      rules: await ruleNotes(report),
      ...(await (await import('./page-details.ts')).pageDetails(report, context.checker)),
    }),
} satisfies Record<string, Reporter>;

export const REPORT_FORMATS = Object.keys(REPORTERS) as (keyof typeof REPORTERS)[];

export async function deliverReport(
  report: Report,
  source: Omit<ReportContext, 'paint' | 'options'>,
  {
    format = 'text',
    output,
    all,
    ...options
  }: CheckOptions & { format?: keyof typeof REPORTERS; output?: string; all?: boolean },
): Promise<void> {
  const paint = output === undefined ? paintFor(process.stdout) : plain;
  const text = await REPORTERS[format](report, {
    ...source,
    paint,
    options,
    showsAll: all || output !== undefined,
  });
  if (output === undefined) return print(text);
  await (await import('./output-file.ts')).writeOutput(output, text, source.root, source.checker);
  const { summaryText } = await import('../../report/text.ts');
  tell(`${summaryText(report, paintFor(process.stderr))}\nWrote ${printable(output)}`);
}

async function markdownParts(report: Report, context: ReportContext): Promise<MarkdownPart[]> {
  const { checker } = context;
  const claims = await claimsOf(report, context);
  return Promise.all(
    report.specs.map(async (verdict) => {
      const loaded = await loadVerdict(verdict, checker);
      const levels = levelsAt(verdict.path, checker.config);
      const rulesOff = loaded?.format.rules.map(({ id }) => id).filter((id) => levels[id] === 'off') ?? [];
      return {
        verdict,
        rulesOff,
        claims: claims.filter(({ list }) => list === verdict.path),
        layout: loaded?.format.markdown?.bind(loaded.format, loaded.model),
      };
    }),
  );
}

async function claimsOf(report: Report, { repository, checker }: ReportContext): Promise<Claim[]> {
  return (await import('../../proof/claims-in.ts')).claimsIn(repository, checker, report.specs);
}
