/** Parameters are written as `path: its description; action=list,delete`. */
export function toolOf(name, description = "", parameters = "", annotations = undefined) {
  const properties = parameters
    .split("; ")
    .filter(Boolean)
    .map((parameter) => {
      const [head, about] = parameter.split(": ");
      const [key, options] = head.split("=");
      return [key, { type: "string", description: about, enum: options?.split(",") }];
    });
  const inputSchema = { type: "object", properties: Object.fromEntries(properties) };
  return JSON.parse(JSON.stringify({ name, description, inputSchema, annotations }));
}
