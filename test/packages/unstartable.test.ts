import { expect, test } from "vitest";
import { checkTarget } from "../../crawler/run/check.ts";
import { packageIdentity } from "../../scoring/identity.ts";
import { signalsIn } from "../../scoring/summary.ts";
import { useRegistry } from "../npm/support.ts";
import { hasPrograms } from "../support/programs.ts";
import { rubric } from "../support/rubric.ts";
import { flawless } from "../world/definitions.ts";

const { registry, context } = await useRegistry();
const several = { bin: { tide: "cli.js", "tide-mcp": "server.cjs" }, files: { "cli.js": "" } };

async function reportOf(name, fields, declared = {}) {
  await registry.publish({ name, version: "1.0.0", served: flawless(), ...fields });
  const declaration = { ...packageIdentity("npm", name), transport: "stdio", ...declared };
  const target = { id: declaration.id, kind: "npm", typed: true, namedBy: [{ declaration }] };
  return (await checkTarget(target, context(), rubric)).report;
}

test.runIf(hasPrograms("bwrap")).each([
  ["several.test", several, {}, { cause: "npx-cannot-choose", program: "tide-mcp" }],
  ["named.test", several, { runtimeArguments: [{ value: "tide-mcp" }] }, undefined],
  ["sole.test", { bin: { tide: "server.cjs" } }, {}, undefined],
  [
    "bare.test",
    { bin: { tide: "a.js" }, files: { "a.js": 'require("./server.cjs")' } },
    {},
    { cause: "no-shebang", program: "tide" },
  ],
])("%s is judged, and warned of only if npx would not start it", async (name, fields, declared, fault) => {
  const { tools, notes, warnings } = await reportOf(name, fields, declared);
  expect(tools).toHaveLength(3);
  expect(notes.find(({ id }) => id === "note.does-not-start")?.details).toEqual(fault);
  expect(warnings).toEqual(fault ? ["warning.does-not-start"] : []);
});

test.runIf(hasPrograms("bwrap"))("a guess that fails is not put down to the sandbox", async () => {
  const report = await reportOf("fails.test", { ...several, prelude: 'throw new Error("fetch failed")' });
  expect(signalsIn(report).find(({ id }) => id === "tools.described").obstacle).toBe("owner");
});
