// The labels and citations under an endpoint.

export type Topic = 'body' | 'query' | 'pathParameters' | 'success' | 'errors' | 'access' | 'other';

const TOPICS: [RegExp, Topic][] = [
  [/^(?:request |response )?headers?$/, 'other'],
  [/^query(?: string| param(?:eter)?s?)?$/, 'query'],
  [/^(?:path|url|route) param(?:eter)?s?$/, 'pathParameters'],
  [/^(?:example )?request(?: body| fields| schema| payload| example)?$/, 'body'],
  [/^(?:example )?(?:body|payload|input|fields|validation(?: rules)?)$/, 'body'],
  [/^(?:errors?(?: responses?| codes?| cases?)?|failures?|status codes?|statuses|responses)$/, 'errors'],
  [/^(?:example )?(?:success(?:ful)?(?: response)?|returns|output)$/, 'success'],
  [/^(?:example )?response(?: body| schema| example)?$/, 'success'],
  [/^auth(?:entication|orization|orisation)?(?: required)?$/, 'access'],
  [/^(?:access|(?:required )?roles?|permissions?)$/, 'access'],
];

const LABEL =
  /^(?:\/\/ ?|# )?([A-Za-z ]{3,30}?) ?((?:[-–—] )?\(?[1-5]\d\d\b[^:{["]*|\([^()]*\))?(?::\s*(.*))?$/;

/** As in "Response when confirm is true (201)". */
const CONDITION_OF_RESPONSE = /(?<=^(?:success )?response) (?:when|on|if) [^()]*(?= \(\d{3})/i;

const CITING_WORDS = /\b(?:validates|requirements?|implements|covers)\b[:_ ]+(?:requirements? )?/.source;

const CITATION = new RegExp(String.raw`${CITING_WORDS}((?:[A-Z-]*\d[\w.-]*[,; ]*)+)`, 'i');

export interface Label {
  topic: Topic;
  /** Such as the status in "Response (201)". */
  remark: string;
  /** What follows the colon. */
  value: string;
}

export function labelOf(text: string): Label | undefined {
  const [, name = '', remark = '', value = ''] = LABEL.exec(text.replace(CONDITION_OF_RESPONSE, '')) ?? [];
  const topic = TOPICS.find(([pattern]) => pattern.test(name.toLowerCase()))?.[1];
  return topic && { topic, remark, value };
}

export function requirementsCitedIn(text: string): string[] {
  return CITATION.exec(text)?.[1]?.match(/[A-Z-]*\d(?:[\w.-]*[A-Za-z\d])?/g) ?? [];
}
