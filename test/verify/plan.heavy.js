import assert from 'node:assert/strict';
import { test } from 'node:test';
import { answer, json, object, openApi, planOf } from '../support/plan.js';

const text = { type: 'string' };
const post = (schema) => ({
  post: { requestBody: json(schema), responses: { 201: answer(), 400: answer() } },
});

test('a pattern that backtracks, a schema that holds itself and references in a circle still end in a plan', async () => {
  const slow = { type: 'string', pattern: '^(a+)+$', example: `${'a'.repeat(60)}!` };
  const tree = { $ref: '#/components/schemas/Tree' };
  const { titles } = await planOf(
    openApi(
      { '/notes': post(object({ slow, tagId: text })), '/tags': post(object({ noteId: text, tree })) },
      { components: { schemas: { Tree: object({ child: tree }, []) } } },
    ),
  );
  assert.equal(titles.filter((title) => title.endsWith('valid input')).length, 2);
});
