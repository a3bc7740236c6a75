import * as fc from "fast-check";
import { expect, test } from "vitest";
import { configure } from "../../crawler/kinds/package/inputs.ts";

const launch = { mounts: [], command: ["server"], environment: { PATH: "/runtime" } };

test.each([
  [{ name: "API_KEY" }, "mcp-trust-placeholder"],
  [{ name: "BASE_URL" }, "https://mcp-trust-placeholder.invalid"],
  [{ name: "PGPORT" }, "8080"],
  [{ name: "TRANSPORT" }, "mcp-trust-placeholder"],
  [{ name: "VAULT", format: "filepath" }, "/tmp"],
  [{ name: "AUTH", value: "Bearer {token}" }, "Bearer mcp-trust-placeholder"],
])("a required %o is left out at first, and then becomes %s", (input, value) => {
  const declaration = { environment: [{ ...input, required: true }] };
  expect(configure(launch, declaration, false)).toEqual({ launch, placeholders: [] });
  const filled = configure(launch, declaration, true);
  expect([filled.launch.environment[input.name], filled.placeholders]).toEqual([value, [input.name]]);
});

test("switches take no value, and a default that is JSON is not a template", () => {
  const declaration = {
    arguments: [
      { name: "--on", format: "boolean", value: "true" },
      { name: "--off", format: "boolean", value: "false" },
      { name: "--stdio", format: "boolean", required: true },
      { name: "--headers", value: '{"a":1}' },
    ],
  };
  expect(configure(launch, declaration, false).launch.command).toEqual([
    "server",
    "--on",
    "--stdio",
    "--headers",
    '{"a":1}',
  ]);
});

test("the package's own required variables get placeholders too", () => {
  expect(configure({ ...launch, required: [{ name: "KEY" }] }, {}, true).placeholders).toEqual(["KEY"]);
});

test("any listing gives a command line that can be run, with the program and PATH unchanged", async () => {
  const text = fc.oneof(fc.string({ unit: "binary" }), fc.constantFrom("PATH", "a=b", "\0", "{x}", "__proto__"));
  const inputs = fc.array(
    fc.record({ name: text, value: text, hint: text, required: fc.boolean() }, { requiredKeys: [] }),
  );
  await fc.assert(
    fc.property(inputs, inputs, fc.boolean(), (args, environment, fill) => {
      const { command, environment: variables } = configure(launch, { arguments: args, environment }, fill).launch;
      expect([command[0], variables.PATH]).toEqual(["server", "/runtime"]);
      expect([...command, ...Object.entries(variables).flat()].join()).not.toContain("\0");
      expect(Object.keys(variables).filter((name) => !/^[^=]+$/.test(name))).toEqual([]);
    }),
  );
});
