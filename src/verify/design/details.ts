import { accessInBrackets, accessStated } from './access.ts';
import type { ApiResponse, Endpoint } from './api.ts';
import { mergeFields } from './constraints.ts';
import type { Declaration } from './declarations.ts';
import { fieldOfLine, type NamedTypes } from './fields.ts';
import { readJsonSample, type Shape } from './json-sample.ts';
import type { Topic } from './labels.ts';
import { labelOf, requirementsCitedIn } from './labels.ts';
import { cellOf, type Line } from './lines.ts';
import { responsesOf, statusesIn } from './statuses.ts';

/** Adds what one declaration says to its endpoint. A label such as "Request body" sets the topic of what follows. */
export class DetailReader {
  readonly #endpoint: Endpoint;
  readonly #types: NamedTypes;
  #topic: Topic | undefined;
  /** The response that the next body belongs to. */
  #response: ApiResponse | undefined;
  isJsonBody = true;

  constructor(endpoint: Endpoint, types: NamedTypes) {
    this.#endpoint = endpoint;
    this.#types = types;
  }

  read({ line, note, details }: Declaration): void {
    this.#endpoint.access ??= accessInBrackets(note);
    if (line.kind === 'row') this.#readOwnRow(line);
    else this.#readStatement({ ...line, text: line.kind === 'heading' ? '' : note });

    let sample: string[] = [];
    for (const [index, detail] of details.entries()) {
      if (sample.length > 0 || (detail.fence && /^[{[]/.test(detail.text))) {
        sample.push(detail.raw);
        const closes =
          /^[}\]]|^[{[].*[}\]]$/.test(detail.text) &&
          detail.indent <= (details[index + 1 - sample.length]?.indent ?? 0);
        if (!closes && details[index + 1]?.fence === detail.fence) continue;
        this.#addShape(readJsonSample(sample.join('\n')));
        sample = [];
      } else this.#readLine(detail);
    }
    if (!this.isJsonBody || this.#endpoint.method === 'GET') this.#endpoint.body = undefined;
  }

  #readOwnRow(row: Line): void {
    const access = cellOf(row, /auth|access|role|permission/);
    if (access) this.#endpoint.access = accessStated(access.text);
    for (const [column, topic] of [
      [/request|body|input/, 'body'],
      [/response|success|returns|output|^status/, 'success'],
      [/error/, 'errors'],
    ] as const) {
      const cell = cellOf(row, column);
      if (cell) this.#openTopic(topic, '', { ...row, kind: 'text', text: cell.text });
    }
    const cited = cellOf(row, /^req(?:uirement)?s?\b/);
    if (cited) this.#readStatement({ ...row, kind: 'text', text: `Requirements: ${cited.text}` });
  }

  #readLine(line: Line): void {
    if (/multipart|form-data|urlencoded/i.test(line.text)) this.isJsonBody = false;
    const isHeader = /^Authorization: *\w+ /.test(line.text) && !/\*\*/.test(line.raw);
    if (isHeader || /^(?:request )?headers?:.*\b(?:Cookie|Authorization)\b/i.test(line.text)) {
      this.#endpoint.access ??= { isPublic: false, roles: [] };
      return;
    }
    // A field may be called "role" or "body" too, but then it is a list item in lower case or in backticks.
    const isField = line.kind === 'item' && this.#fieldTopic() !== undefined && /^\W*[a-z]/.test(line.raw);
    const label = isField ? undefined : labelOf(line.text);
    if (label) {
      this.#openTopic(label.topic, label.remark, { ...line, kind: 'text', text: label.value });
      return;
    }
    const field = this.#fieldTopic() && fieldOfLine(line);
    if (field) this.#addShape({ fields: [field] });
    else if (!line.fence || /^(?:HTTP\/|\/\/|#|→|->|\d{3}\b)/.test(line.text)) {
      if (line.kind === 'heading' || (line.kind === 'text' && /^\*\*[^*]+(?::\*\*|\*\*:?)/.test(line.raw)))
        this.#topic = 'other';
      this.#readStatement(line.fence ? { ...line, text: line.text.replace(/^(?:\/\/|#) ?/, '') } : line);
    }
  }

  #openTopic(topic: Topic, remark: string, value: Line): void {
    this.#topic = topic;
    this.#response = undefined;
    if (topic === 'access' && value.text !== '') this.#endpoint.access = accessStated(value.text);
    if (topic === 'success' || topic === 'errors') {
      const stated = responsesOf(value);
      const listed = statusesIn(
        remark || (/^\d{3}\b/.test(value.text) ? value.text.replace(/[{["].*/, '') : ''),
      );
      const responses =
        listed.length > stated.length || remark ? listed.map((status) => ({ status })) : stated;
      for (const response of responses) this.#addResponse(response);
    }
    const response = this.#response as ApiResponse | undefined;
    if (topic === 'success' && response && /^[A-Za-z]/.test(value.text)) response.condition ??= value.text;
    if (topic === 'query' || topic === 'pathParameters') {
      const names = [...value.raw.replace(/\([^()]*\)/g, '').matchAll(/`(\w+)`/g)];
      this.#addShape({ fields: names.map((match) => ({ name: match[1] ?? '' })) });
    } else if (topic === 'body' || topic === 'success') this.#addShape(this.#shapeIn(value.text));
  }

  #readStatement(line: Line): void {
    const cited = requirementsCitedIn(line.text);
    this.#endpoint.requirementIds.push(...cited);
    const isIntroduction = this.#topic === undefined && line.kind === 'text';
    const responses = responsesOf(line);
    for (const response of responses) this.#addResponse(response);
    if (responses.length === 1 && (responses[0]?.status ?? 0) < 300) this.#addShape(this.#shapeIn(line.text));
    if (isIntroduction && responses.length > 0)
      this.#endpoint.summary ||= /^.*?\.(?= )/.exec(line.text)?.[0] ?? '';
    else if (isIntroduction && cited.length === 0) this.#endpoint.summary ||= line.text;
  }

  /** Inline JSON, or the name of a type that the design defines. */
  #shapeIn(text: string): Shape | undefined {
    if (/^\[ ?(?:\.\.\.)? ?\]$/.test(text)) return { fields: [], isList: true };
    const json = /(?:\[ ?)?\{.*\}(?: ?\])?/.exec(text)?.[0];
    if (json?.includes(':')) return readJsonSample(json);
    const fields = (text.match(/\b[A-Z]\w+/g) ?? [])
      .map((name) => this.#types.get(name))
      .find((each) => each?.length);
    if (!fields || text.split(' ').length > 6) return undefined;
    return { fields, ...(/\w\[\]|\[\w+\]|\b(?:array|list)\b/i.test(text) && { isList: true }) };
  }

  #fieldTopic(): 'body' | 'query' | 'pathParameters' | undefined {
    return this.#topic === 'body' || this.#topic === 'query' || this.#topic === 'pathParameters'
      ? this.#topic
      : undefined;
  }

  #addResponse(response: ApiResponse): void {
    const { responses } = this.#endpoint;
    const same = responses.find(
      ({ status, condition }) =>
        status === response.status && (status < 300 || condition === response.condition),
    );
    this.#response = same ? Object.assign(same, response) : response;
    if (!same) responses.push(response);
    if (this.#topic !== 'errors') this.#topic = 'success';
  }

  #addShape(shape: Shape | undefined): void {
    if (!shape) return;
    const takesBody = ['POST', 'PUT', 'PATCH'].includes(this.#endpoint.method);
    const topic = this.#fieldTopic() ?? (this.#topic === undefined && takesBody ? 'body' : undefined);
    if (topic) {
      if (!shape.isList && shape.fields.length > 0)
        this.#endpoint[topic] = mergeFields(this.#endpoint[topic], shape.fields);
    } else if (this.#response && this.#topic !== 'other') {
      Object.assign(this.#response, shape);
    }
  }
}
