import { expect, it } from "vitest";
import { Alternatives } from "../../site/lib/alternatives.ts";

const entry = (name, description, more = {}) => ({
  name,
  description,
  score: 70,
  warnings: [],
  liveness: "live",
  components: [`npm:${name}`],
  ...more,
});
const own = entry("test.own/postgres", "Query a Postgres database");
const others = ["weather", "calendar", "recipes", "invoices", "trains"].map((job) =>
  entry(`test.${job}/mcp`, `MCP server for ${job}`),
);
const namesFor = (entries) => new Alternatives([own, ...entries, ...others]).to(own).map(({ name }) => name);

it("offers up to five that do the same job, best score first", () => {
  const rivals = [1, 2, 3, 4, 5, 6].map((n) =>
    entry(`test.r${n}/postgres-mcp`, "Postgres database queries", { score: 50 + n }),
  );
  expect(namesFor(rivals)).toEqual([5, 4, 3, 2, 1].map((n) => `test.r${n}/postgres-mcp`));
  expect(namesFor([])).toEqual([]);
});

it.each([
  { warnings: ["warning.flagged-text"] },
  { liveness: "degraded" },
  { score: 0 },
  { deprecated: true },
  { access: ["not-mcp"] },
  { components: own.components },
  { name: "test.own/postgres-2" },
])("does not offer a twin with %j", (change) => {
  const twin = entry("test.twin/postgres", own.description);
  expect(namesFor([twin])).toEqual([twin.name]);
  expect(namesFor([{ ...twin, ...change }])).toEqual([]);
});

it.each([
  ["Pay-per-call weather, USDC on Base", "Pay-per-call invoices, USDC on Base"],
  ["Privacy-first trains in natural language", "Privacy-first recipes in natural language"],
  ["Real-time data analytics for trains", "Real-time data analytics for recipes"],
])("does not pair %s with what is only sold the same way", (one, other) => {
  const pair = [entry("test.one/mcp", one), entry("test.other/mcp", other)];
  expect(new Alternatives([...pair, own]).to(pair[0])).toEqual([]);
});

it("gives one publisher one place", () => {
  expect(namesFor([1, 2, 3].map((n) => entry(`test.crowd/postgres-${n}`, own.description)))).toHaveLength(1);
});
