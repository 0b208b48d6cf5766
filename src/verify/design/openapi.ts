import { isMap, isScalar, parseDocument } from 'yaml';
import { CannotCheck, messageOf } from '../../core/errors.ts';
import type { TextFile } from '../../core/text-file.ts';
import {
  type Access,
  type Api,
  type ApiResponse,
  type Auth,
  type Endpoint,
  type Field,
  METHODS,
} from './api.ts';
import { withLogin } from './auth.ts';
import { findMessage } from './details.ts';
import { type Data, entriesOf, fieldOf, follower, type Hidden, listOf, textOf } from './openapi-schema.ts';

/** Reads OpenAPI 3 and Swagger 2, as YAML or JSON. References to other files are not followed. */
export function readOpenApi(file: TextFile): Api {
  const { root, lineOfPath } = parse(file);
  const follow = follower(root);
  const server = textOf(follow(listOf(root.servers)[0]).url).replace(/^\w+:\/\/[^/]*/, '');
  const basePath = (textOf(root.basePath) || (/^\/[^{]*$/.test(server) ? server : '')).replace(/\/$/, '');

  const endpoints = entriesOf(root.paths).flatMap(([path, value]) => {
    const item = follow(value);
    return METHODS.filter((method) => item[method.toLowerCase()]).map((method): Endpoint => {
      const operation = follow(item[method.toLowerCase()]);
      const parameters = [...listOf(item.parameters), ...listOf(operation.parameters)].map(follow);
      const fieldsIn = (place: string): Field[] =>
        parameters
          .filter((parameter) => parameter.in === place)
          .map((parameter) => ({
            ...fieldOf(
              textOf(parameter.name),
              { example: parameter.example, ...follow(parameter.schema ?? parameter) },
              follow,
            ),
            required: parameter.required === true,
          }));
      const body = operation.requestBody ?? parameters.find((parameter) => parameter.in === 'body');
      return {
        method,
        path: basePath + path,
        summary: textOf(operation.summary ?? operation.description),
        line: lineOfPath(path),
        access: accessOf(operation.security ?? root.security, operation['x-roles']),
        pathParameters: fieldsIn('path'),
        query: fieldsIn('query'),
        body: body ? contentOf(follow(body), follow, 'readOnly').fields : undefined,
        responses: entriesOf(operation.responses).flatMap(([status, response]) =>
          /^\d{3}$/.test(status) ? [responseOf(Number(status), follow(response), follow)] : [],
        ),
        requirementIds: listOf(operation['x-requirements']).map(textOf),
      };
    });
  });

  const scheme = entriesOf(follow(root.components).securitySchemes ?? root.securityDefinitions)
    .map(([, each]) => schemeOf(follow(each)))
    .find(Boolean);
  const errors = endpoints.flatMap(({ responses }) => responses.filter(({ status }) => status >= 400));
  return {
    file: file.path,
    endpoints,
    auth: scheme && withLogin(scheme, endpoints),
    seeds: entriesOf(root['x-seeds']).map(([name, rows]) => ({
      name,
      rows: listOf(rows).map((row) =>
        Object.fromEntries(entriesOf(row).map(([key, cell]) => [key, textOf(cell)])),
      ),
    })),
    commonResponses: [],
    errorMessagePath: errors.map(({ fields = [] }) => findMessage(fields)?.path).find(Boolean),
    gaps: Array.from(file.text.matchAll(/\$ref["']?: *["']?([^#"'\s][^"'\s]*)/g), (match) => ({
      line: file.lineAt(match.index),
      message: `The reference to ${match[1]} is not followed, since it leads to another file.`,
      fix: 'Bundle the description into one file.',
    })),
  };
}

function parse(file: TextFile): { root: Data; lineOfPath(path: string): number } {
  const document = parseDocument(file.text, { prettyErrors: false });
  const [error] = document.errors;
  if (error) throw new CannotCheck(`${file.path}:${file.lineAt(error.pos[0])}: ${error.message}`);
  const paths = document.get('paths');
  if (!isMap(paths)) throw new CannotCheck(`${file.path}:1: Expected an OpenAPI description with "paths".`);
  const offsets = new Map(
    paths.items.flatMap(({ key }) => (isScalar(key) ? [[key.value, key.range?.[0] ?? 0] as const] : [])),
  );
  try {
    return { root: document.toJS(), lineOfPath: (path) => file.lineAt(offsets.get(path) ?? 0) };
  } catch (failure) {
    throw new CannotCheck(`${file.path}:1: ${messageOf(failure)}`);
  }
}

function contentOf(holder: Data, follow: (value: unknown) => Data, hidden: Hidden): Field {
  const media = holder.content
    ? follow(entriesOf(holder.content).find(([type]) => type.includes('json'))?.[1])
    : holder;
  const example = media.example ?? follow(entriesOf(media.examples)[0]?.[1]).value;
  return fieldOf('', { ...follow(media.schema), ...(example !== undefined && { example }) }, follow, hidden);
}

function responseOf(status: number, response: Data, follow: (value: unknown) => Data): ApiResponse {
  const { type, fields, example } = contentOf(response, follow, 'writeOnly');
  // Only this response's own example counts: a shared error schema has one example for every error.
  const path = status >= 400 ? findMessage(fields ?? [])?.path : undefined;
  const message = path?.reduce((value: unknown, key) => follow(value)[key], example);
  return {
    status,
    condition: textOf(response.description) || undefined,
    message: typeof message === 'string' ? message : undefined,
    fields,
    isList: type === 'array' || undefined,
  };
}

function accessOf(security: unknown, roles: unknown): Access {
  const options = listOf(security);
  const isPublic = options.length === 0 || options.some((option) => entriesOf(option).length === 0);
  return { isPublic, roles: listOf(roles).map(textOf) };
}

function schemeOf(scheme: Data): Pick<Auth, 'scheme' | 'name'> | undefined {
  if (scheme.type === 'apiKey') {
    if (scheme.in === 'query') return undefined;
    return { scheme: scheme.in === 'cookie' ? 'cookie' : 'api-key', name: textOf(scheme.name) };
  }
  return { scheme: /basic/i.test(textOf(scheme.scheme ?? scheme.type)) ? 'basic' : 'bearer' };
}
