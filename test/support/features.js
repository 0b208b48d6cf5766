/** A valid feature, with some fields replaced. */
export function feature(id, fields = {}) {
  return {
    id,
    name: `The ${id} page`,
    steps: [`GET /${id} returns 200`, `POST /${id} without a session returns 401`],
    tests: [`tests/${id}.test.js`],
    dependencies: [],
    passes: false,
    ...fields,
  };
}

export function featureList(...features) {
  return { 'features.json': { features } };
}
