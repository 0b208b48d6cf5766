import type { TextFile } from '../../core/text-file.ts';
import { type Api, type Endpoint, endpointName, type Gap, isOpenApi, seedAdvice } from './api.ts';

/** Reads a Markdown design or an OpenAPI file, and says what it had to leave out. */
export async function extractDesign(file: TextFile): Promise<Api> {
  const api = isOpenApi(file.path)
    ? (await import('./openapi.ts')).readOpenApi(file)
    : (await import('./markdown-design.ts')).readMarkdownDesign(file);
  const gaps = [
    ...api.gaps,
    ...designGaps(api),
    ...api.endpoints.flatMap((endpoint) => [...endpointGaps(endpoint, api)]),
  ];
  return { ...api, gaps: gaps.sort((left, right) => left.line - right.line) };
}

function* designGaps({ file, endpoints, auth, seeds, errorMessagePath }: Api): Iterable<Gap> {
  const gap = (message: string, fix: string): Gap => ({ line: 1, message, fix });
  if (endpoints.length === 0)
    yield gap('Found no endpoint.', 'Add a heading for each, such as: ### POST /api/notes');
  if (endpoints.some(({ access }) => access?.isPublic === false)) {
    const needsLogin = auth?.scheme === 'bearer' || auth?.scheme === 'cookie';
    if (!auth)
      yield gap(
        'Some endpoints are protected, but not how.',
        'Name the scheme, such as: Authorization: Bearer <token>',
      );
    else if (needsLogin && !auth.login)
      yield gap('Found no endpoint that signs a user in.', 'Describe one, such as: ### POST /api/login');
    else if (auth.scheme === 'bearer' && !auth.tokenPath) {
      yield gap(
        "The login's response shows no token.",
        'Show its body, such as: **Response (200):** { "token": "string" }',
      );
    }
    if (seeds.length === 0 && !endpoints.some(({ path, body }) => body && /regist|sign-?up/i.test(path))) {
      yield gap('Found no account that tests can use.', `Add ${seedAdvice({ file, auth })}`);
    }
  }
  if (!errorMessagePath && endpoints.some(({ responses }) => responses.some(({ message }) => message))) {
    yield gap(
      'Found error messages, but not the body that holds them.',
      'Show it under an "Errors" heading, such as: { "error": "string" }',
    );
  }
}

function* endpointGaps(endpoint: Endpoint, api: Api): Iterable<Gap> {
  const gap = (what: string, fix: string): Gap => ({
    line: endpoint.line,
    message: `${endpointName(endpoint)} ${what}.`,
    fix,
  });
  if (!endpoint.responses.some(({ status }) => status < 400)) {
    yield gap('has no success status', 'Add a line such as: **Response (200):** followed by the JSON body');
  }
  const mayTakeBody =
    ['POST', 'PUT', 'PATCH'].includes(endpoint.method) && !/log-?out|sign-?out/i.test(endpoint.path);
  if (mayTakeBody && !endpoint.body)
    yield gap(
      'has no JSON request body',
      'If it takes one, add **Request body:** with an example or a table of fields',
    );
  if (api.auth && !endpoint.access && endpoint !== api.auth.login) {
    yield gap('does not say who may call it', 'Add **Access:** public, authenticated, or the roles');
  }
}
