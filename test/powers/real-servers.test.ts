import { globSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { isCrediblyAnnotated } from "../../checks/powers/annotations.ts";
import { powersOf } from "../../checks/powers/index.ts";
import { readJsonLines, sharedData } from "../support/shared-data.ts";

const toolsOf = (server) =>
  globSync(join(import.meta.dirname, `../../data/components/*/npm-${server}--*.json`)).flatMap(
    (file) => JSON.parse(readFileSync(file, "utf8")).tools,
  );

test.each([
  ["playwright-mcp", "browser_run_code_unsafe", "run-code"],
  ["playwright-mcp", "browser_evaluate", "run-code"],
  ["playwright-mcp", "browser_resize", undefined],
  ["modelcontextprotocol-server-filesystem", "read_text_file", "read-files"],
  ["modelcontextprotocol-server-filesystem", "write_file", "write-files"],
  ["modelcontextprotocol-server-github", "add_issue_comment", "send"],
  ["modelcontextprotocol-server-github", "get_file_contents", undefined],
  ["supabase-mcp-server-supabase", "execute_sql", "run-query"],
])("in the stored capture of %s, the first power of %s is %s", (server, name, power) => {
  const named = toolsOf(server).filter((tool) => tool.name === name);
  expect(named.map((tool) => powersOf(tool)[0])).toEqual([power]);
});

test.runIf(sharedData())("no real tool that says it is read-only is contradicted by its description or schema", () => {
  const readOnly = ["captures", "recent"]
    .flatMap((file) => readJsonLines(sharedData(`schemas/${file}.jsonl.gz`)))
    .flatMap(({ tools }) => tools)
    .filter(({ name, annotations }) => annotations?.readOnlyHint && isCrediblyAnnotated({ name, annotations }));
  expect(readOnly.length).toBeGreaterThan(500);
  expect(readOnly.filter((tool) => !isCrediblyAnnotated(tool)).map(({ name }) => name)).toEqual([]);
});
