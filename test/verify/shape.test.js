import assert from 'node:assert/strict';
import { test } from 'node:test';
import { pageCountDepartures } from '../../src/verify/run/page-count.ts';
import { shapeDepartures } from '../../src/verify/run/shape.ts';
import { object, text, whole } from '../support/plan.js';

const pet = object({ id: whole, name: text, bornAt: text }, []);

test('a schema that requires nothing is still broken by an envelope, another spelling or a missing id', () => {
  const page = object({ pets: { type: 'array', items: pet }, total: whole }, []);
  for (const [schema, body, actual] of [
    [pet, { id: 1 }, []],
    [pet, { id: 1, name: 'Rex', colour: 'red' }, []],
    [pet, {}, []],
    [{ anyOf: [pet, object({ error: text })] }, { error: 'None' }, []],
    [pet, { name: 'Rex' }, ['nothing there']],
    [pet, { id: 1, born_at: 'May' }, ['"born_at" in its place']],
    [pet, { data: { id: 1, name: 'Rex' } }, ['it inside "data"']],
    [pet, { message: 'Done' }, ['only message']],
    [page, { results: [], total: 0 }, ['"results" in its place']],
    [page, { pets: [{ _id: 1 }] }, ['"_id" in its place']],
    [object({ pet, ok: text }, []), { data: { id: 1, name: 'Rex' }, ok: 'yes' }, ['"data" in its place']],
  ])
    assert.deepEqual(
      shapeDepartures({}, schema, body, 200).map((each) => each.actual),
      actual,
      JSON.stringify(body),
    );
});

test('the number of pages must fit the total, unless the list is empty', () => {
  const counts = [
    { total: 11, limit: 5, pages: 3 },
    { total: 0, limit: 5, pages: 1 },
    { meta: { total_items: 11, per_page: 5, total_pages: 2 } },
  ].map((body) => pageCountDepartures(body).length);
  assert.deepEqual(counts, [0, 0, 1]);
});
