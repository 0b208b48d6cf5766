// A scripted model on loopback, which speaks the four streaming protocols that the clients use.
import { once } from 'node:events';
import { createServer } from 'node:http';
import { text } from 'node:stream/consumers';

const DONE = 'Done.';

function anthropic(call, id) {
  const usage = { input_tokens: 1, output_tokens: 1 };
  const [content_block, delta] = call
    ? [
        { type: 'tool_use', id, name: call.name, input: {} },
        { type: 'input_json_delta', partial_json: JSON.stringify(call.input) },
      ]
    : [
        { type: 'text', text: '' },
        { type: 'text_delta', text: DONE },
      ];
  const message = { id: `msg_${id}`, type: 'message', role: 'assistant', model: 'm', content: [], usage };
  return [
    { type: 'message_start', message },
    { type: 'content_block_start', index: 0, content_block },
    { type: 'content_block_delta', index: 0, delta },
    { type: 'content_block_stop', index: 0 },
    { type: 'message_delta', delta: { stop_reason: call ? 'tool_use' : 'end_turn' }, usage },
    { type: 'message_stop' },
  ];
}

function responsesItem(call, id) {
  const common = { id: `item_${id}`, status: 'completed' };
  if (!call) {
    const content = [{ type: 'output_text', text: DONE, annotations: [] }];
    return { ...common, type: 'message', role: 'assistant', content };
  }
  return typeof call.input === 'string'
    ? { ...common, type: 'custom_tool_call', call_id: id, ...call }
    : {
        ...common,
        type: 'function_call',
        call_id: id,
        name: call.name,
        arguments: JSON.stringify(call.input),
      };
}

function responses(call, id) {
  const item = responsesItem(call, id);
  const response = { id: `resp_${id}`, object: 'response', model: 'm', created_at: 1, output: [] };
  const usage = { input_tokens: 1, output_tokens: 1, total_tokens: 2 };
  return [
    { type: 'response.created', response },
    { type: 'response.output_item.added', output_index: 0, item },
    { type: 'response.output_item.done', output_index: 0, item },
    { type: 'response.completed', response: { ...response, status: 'completed', output: [item], usage } },
  ];
}

function gemini(call) {
  const part = call ? { functionCall: { name: call.name, args: call.input } } : { text: DONE };
  return [{ candidates: [{ content: { role: 'model', parts: [part] }, finishReason: 'STOP' }] }];
}

function chat(call, id) {
  const asked = call && { name: call.name, arguments: JSON.stringify(call.input) };
  const delta = call
    ? { tool_calls: [{ index: 0, id, type: 'function', function: asked }] }
    : { content: DONE };
  const chunk = (choice) => ({
    id,
    object: 'chat.completion.chunk',
    model: 'm',
    choices: [{ index: 0, ...choice }],
  });
  return [
    chunk({ delta: { role: 'assistant', ...delta } }),
    chunk({ delta: {}, finish_reason: call ? 'tool_calls' : 'stop' }),
  ];
}

const PROTOCOLS = [
  [/\/messages(?:\?|$)/, anthropic],
  [/\/responses$/, responses],
  [/:streamGenerateContent/, gemini],
  [/\/chat\/completions$/, chat],
];

function stringsIn(value) {
  if (typeof value === 'string') return [value];
  return typeof value === 'object' && value !== null ? Object.values(value).flatMap(stringsIn) : [];
}

/** What the client has added since the model last spoke. */
function news({ messages, input, contents }) {
  const turns = messages ?? input ?? contents;
  const isModel = ({ role, type = '' }) => ['assistant', 'model'].includes(role) || type.endsWith('_call');
  return stringsIn(turns.slice(turns.findLastIndex(isModel) + 1)).join('\n');
}

/**
 * Answers each request that offers tools with the next call, and says "Done." when none is left.
 * A call may be a function of what the model has just heard. `heard[n]` is the client's answer to call n.
 */
export async function startModel(calls) {
  const requests = [];
  const server = createServer(async (request, response) => {
    const body = JSON.parse((await text(request)) || '{}');
    const protocol = PROTOCOLS.find(([path]) => path.test(request.url))?.[1];
    if (!protocol) return response.writeHead(404).end('{}');
    const next = body.tools?.length > 0 ? calls[requests.push(news(body)) - 1] : undefined;
    const call = typeof next === 'function' ? next(requests.at(-1)) : next;
    response.writeHead(200, { 'content-type': 'text/event-stream' });
    for (const event of protocol(call, `call_${requests.length}`))
      response.write(`${event.type ? `event: ${event.type}\n` : ''}data: ${JSON.stringify(event)}\n\n`);
    response.end(protocol === chat ? 'data: [DONE]\n\n' : '');
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return {
    url: `http://127.0.0.1:${server.address().port}`,
    heard: () => requests.slice(1),
    stop: () => server.close().closeAllConnections(),
  };
}
