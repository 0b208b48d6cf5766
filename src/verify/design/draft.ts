import { STATUS_CODES } from 'node:http';
import { groupBy, remember } from '../../core/collections.ts';
import { nameOf } from '../../core/paths.ts';
import type { TextFile } from '../../core/text-file.ts';
import type { Node } from '../contract/contract.ts';
import { designDigest } from '../contract/names.ts';
import type { Parsed } from '../contract/parse.ts';
import type { Api, ApiResponse, Auth, Endpoint } from './api.ts';
import { readMarkdownDesign } from './markdown-design.ts';
import { parameterSchema, replySchema, requestSchema } from './schemas.ts';

const json = (schema: Node): Node => ({ 'application/json': { schema } });
/** Spread into an object, it adds the key only if there is something to list. */
const listed = (key: string, items: readonly unknown[]): Node => (items.length > 0 ? { [key]: items } : {});

function schemeOf({ scheme, name, csrfHeader }: Auth): Node {
  if (scheme === 'api-key') return { type: 'apiKey', in: 'header', name };
  if (scheme !== 'cookie') return { type: 'http', scheme };
  const guess = name ? {} : { 'x-guess': "The design does not name the session's cookie." };
  return { type: 'apiKey', in: 'cookie', name: name ?? 'session', 'x-csrf-header': csrfHeader, ...guess };
}

/** The endpoint's own, and of those that the design states for all endpoints, the ones that can apply to it. */
function responsesOf({ commonResponses }: Api, { responses, access, body, path }: Endpoint): Node {
  const applies: Record<number, unknown> = {
    400: body,
    422: body,
    401: access?.isPublic === false,
    403: access?.roles.length,
    404: path.includes('{'),
  };
  const common = commonResponses.filter(
    ({ status }) => applies[status] && !responses.some((own) => own.status === status),
  );
  const toAnswer = (status: number, alike: ApiResponse[]): Node => {
    const shown = alike.find(({ fields }) => fields);
    const messages = alike.flatMap(({ condition, message }) =>
      message && status >= 400 ? { when: condition, text: message } : [],
    );
    return {
      description:
        [...new Set(alike.flatMap(({ condition }) => condition ?? []))].join('; ') ||
        (STATUS_CODES[status] ?? ''),
      ...listed('x-messages', messages),
      ...(shown?.fields && { content: json(replySchema(shown.fields, shown.isList)) }),
    };
  };
  const answers = [...groupBy([...responses, ...common], ({ status }) => status)].map(([status, alike]) => [
    status,
    toAnswer(status, alike),
  ]);
  const hasSuccess = responses.some(({ status }) => status < 400);
  return { ...Object.fromEntries(answers), ...(!hasSuccess && { '2XX': { description: 'Success' } }) };
}

function gapsOf({ auth }: Api, { method, path, body, isUpload, access, responses }: Endpoint): string[] {
  const success = responses.filter(({ status }) => status < 400);
  const mayTakeBody = ['POST', 'PUT', 'PATCH'].includes(method) && !/log-?out|sign-?out/i.test(path);
  return [
    success.length === 0 && 'The design gives no success status.',
    method === 'GET' && !success.some(({ fields }) => fields) && "The design does not show the reply's body.",
    mayTakeBody &&
      !body &&
      (isUpload ? 'The fields of its form or upload are not read.' : 'The design shows no request body.'),
    auth && !access && 'The design does not say who may call it.',
  ].filter((gap) => typeof gap === 'string');
}

function toOperation(api: Api, endpoint: Endpoint, names: string[]): Node {
  const { summary, access, pathParameters, query, body, requirementIds } = endpoint;
  const parameters = [
    ...[...new Set(names)].map((name, at) => ({
      name,
      in: 'path',
      required: true,
      schema: parameterSchema(pathParameters[at] ?? { name }),
    })),
    ...query.map((field) => ({
      name: field.name,
      in: 'query',
      required: field.required,
      schema: parameterSchema(field),
    })),
  ];
  return {
    summary: summary || undefined,
    ...listed('x-gap', gapsOf(api, endpoint)),
    ...listed('x-requirements', [...new Set(requirementIds)]),
    ...listed('x-roles', access?.roles ?? []),
    security: access && (access.isPublic ? [] : [{ caller: [] }]),
    ...listed('parameters', parameters),
    requestBody: body && { content: json(requestSchema(body)) },
    responses: responsesOf(api, endpoint),
  };
}

/** OpenAPI 3.1 for a Markdown design, with `x-gap` where the design is silent and `x-guess` where something is assumed. */
export function draftContract(design: TextFile): Parsed {
  const api = readMarkdownDesign(design);
  const { basePath, endpoints, auth, seeds, families } = api;
  const paths: Node = {};
  const lines = new Map<string, number>();
  const spellings = new Map<string, string>();
  for (const endpoint of endpoints) {
    // OpenAPI allows only one name for the parameter at each place of a path.
    const written = endpoint.path.slice(basePath.length) || '/';
    const path = remember(spellings, written.replace(/\{[^{}]*\}/g, '{}'), () => written);
    const names = Array.from(path.matchAll(/\{([^{}]*)\}/g), ([, name = '']) => name);
    paths[path] = { ...paths[path], [endpoint.method.toLowerCase()]: toOperation(api, endpoint, names) };
    lines.set(`${path} ${endpoint.method.toLowerCase()}`, endpoint.line);
  }
  const isProtected = endpoints.some(({ access }) => access?.isPublic === false);
  const assumed = {
    type: 'http',
    scheme: 'bearer',
    'x-guess': 'The design protects endpoints, and does not say how.',
  };
  const tables = [...groupBy(seeds, ({ name }) => name)].map(([name, alike]) => [
    name,
    alike.flatMap(({ rows }) => rows),
  ]);
  const document = {
    openapi: '3.1.0',
    info: { title: nameOf(design.path), version: 'draft' },
    'x-design': designDigest(design),
    ...listed('x-gap', [
      ...(endpoints.length === 0
        ? ['Found no endpoint. Add a heading for each, such as: ### POST /api/notes']
        : []),
      ...families.map((family) => `${family} stands for several endpoints, which are not named.`),
    ]),
    ...listed(
      'x-guess',
      seeds.flatMap(({ guess }) => guess ?? []),
    ),
    servers: basePath ? [{ url: basePath }] : undefined,
    paths,
    components:
      auth || isProtected ? { securitySchemes: { caller: auth ? schemeOf(auth) : assumed } } : undefined,
    'x-seeds': tables.length > 0 ? Object.fromEntries(tables) : undefined,
  };
  return {
    document: JSON.parse(JSON.stringify(document)),
    lineOf: ([, path, method]) => lines.get(`${path} ${method}`) ?? 1,
  };
}
