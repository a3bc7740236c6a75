import { expect, test } from "vitest";
import { Rule } from "../../audit/policy.ts";
import { readGuide } from "../../cli/output/guide.ts";
import { DEFINITIONS } from "../../scoring/findings/index.ts";
import { cli } from "../support/cli.ts";

test("every id that a report can name has a guide, as plain Markdown", () => {
  for (const id of [...Rule.options, ...Object.keys(DEFINITIONS)]) {
    expect(readGuide(id), id).toMatch(/^# \S.*\n\n\S/);
    expect(readGuide(id), id).not.toMatch(/<Finding|\]\(\//);
  }
});

test("a signal gives its whole guide, and a finding its own section", async () => {
  const [whole, part] = await Promise.all([cli(["explain", "endpoint.tls"]), cli(["explain", "tls.expired"])]);
  expect(whole.stdout).toContain("(`tls.wrong-name`)");
  expect(part.stdout).toContain("(`tls.expired`)");
  expect(part.stdout).not.toContain("(`tls.wrong-name`)");
});

test("an unknown id is bad usage, with suggestions", async () => {
  const { exitCode, stderr } = await cli(["explain", "hsts"]);
  expect([exitCode, stderr]).toEqual([2, expect.stringContaining("Did you mean endpoint.hsts")]);
});
