import { entriesOf, listOf, METHODS, type Node } from './contract.ts';
import { follow } from './schemas.ts';

/** Moves the parts of a Swagger 2 document to where OpenAPI 3 has them. */
export function fromSwagger(document: Node): Node {
  const asJson = (schema: Node | undefined): Node | undefined => schema && { 'application/json': { schema } };
  for (const [, item] of entriesOf(document.paths)) {
    for (const operation of METHODS.flatMap((method) => listOf(item[method.toLowerCase()]))) {
      const parameters = [...listOf(item.parameters), ...listOf(operation.parameters)]
        .map((each) => follow(document, each))
        .map(({ name, in: place, required, schema, ...rest }) => ({
          name,
          in: place,
          required,
          schema: schema ?? rest,
        }));
      const body = parameters.find((each) => each.in === 'body');
      const fields = parameters.filter((each) => each.in === 'formData');
      const schema = {
        properties: Object.fromEntries(fields.map((each) => [each.name, each.schema])),
        required: fields.filter((each) => each.required).map(({ name }) => name),
      };
      const form = listOf<string>(operation.consumes)[0] ?? 'application/x-www-form-urlencoded';
      if (body || fields.length > 0)
        operation.requestBody = { content: asJson(body?.schema) ?? { [form]: { schema } } };
      operation.parameters = parameters.filter((each) => each !== body && !fields.includes(each));
      for (const [status, written] of entriesOf(operation.responses)) {
        const { schema: reply, ...answer } = follow(document, written);
        operation.responses[status] = { ...answer, content: asJson(reply) };
      }
    }
    delete item.parameters;
  }
  const components = { securitySchemes: document.securityDefinitions };
  return { ...document, servers: [{ url: document.basePath ?? '' }], components };
}
