import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { execa } from "execa";
import { beforeAll, expect, it } from "vitest";
import { gitIn } from "../support/data-folder.ts";
import { rubric } from "../support/rubric.ts";
import { scratch } from "../support/scratch.ts";
import { copyCheckout } from "../world/checkout.ts";
import { writeSyntheticData } from "../world/synthetic.ts";

const [base, next] = [rubric.version, rubric.version + 1];

// A contributor's checkout: a copy of this project, with its own history and data.
const root = scratch({ "mcp-trust.yaml": "services: { others: off }\n" });
const git = gitIn(root);
const run = (...args) =>
  execa(process.execPath, ["bin/mcp-trust.js", ...args], { cwd: root, reject: false, maxBuffer: 2 ** 30 });
const read = (path) => readFileSync(join(root, path), "utf8");

function commitEdit(path, from, to, message = `Edit ${path}`) {
  const edited = read(path).replace(from, to);
  expect(edited).not.toBe(read(path));
  writeFileSync(join(root, path), edited);
  git("commit", "--quiet", "--all", "--message", message);
}

beforeAll(async () => {
  copyCheckout(root);
  await writeSyntheticData(join(root, "data"), 40);
  git("init", "--quiet", "--initial-branch=main");
  git("add", ".");
  git("commit", "--quiet", "--message", "Start");
});

it("needs no version for a change of wording, or for a declared refactoring", async () => {
  git("switch", "--quiet", "--create", "wording", "main");
  commitEdit("scoring/findings/transport.ts", 'title: "Uptime"', 'title: "Days up"');
  commitEdit("scoring/rubric.yaml", /^/, "# A new comment.\n");
  expect(await run("rubric", "check", "main")).toMatchObject({ exitCode: 0, stdout: "Scoring is unchanged." });

  commitEdit("scoring/totals.ts", /ROUNDING_SLACK/g, "SLACK");
  expect(await run("rubric", "check", "main")).toMatchObject({
    exitCode: 1,
    stdout: expect.stringContaining("scoring/totals.ts"),
  });
  git("commit", "--quiet", "--amend", "--message", "Rename a constant\n\nScoring: unchanged");
  expect((await run("rubric", "check", "main")).exitCode).toBe(0);
});

it("shows a changed check by running it on the stored captures, whatever its commit claims", async () => {
  git("switch", "--quiet", "--create", "check", "main");
  const stricter = `
export function judgeCapture(capture, disputes) {
  const judged = judgeAsBefore(capture, disputes);
  return { ...judged, findings: { ...judged.findings, "schema.clarity": { id: "clarity.measured", details: { passed: 0, total: 1 } } } };
}
function judgeAsBefore(`;
  commitEdit("checks/capture.ts", /export function judgeCapture\(/, stricter, "Tidy\n\nScoring: unchanged");
  expect((await run("rubric", "diff", "main")).stdout).toMatch(
    /Largest losers[^#]*\| -\d+ \| check schema\.clarity \|/,
  );
  expect(await run("rubric", "check", "main")).toMatchObject({
    exitCode: 1,
    stdout: expect.stringContaining("judged or scored differently"),
  });
});

it("fails an inverted verdict that it cannot replay, and names its check", async () => {
  git("switch", "--quiet", "--create", "inverted", "main");
  commitEdit("checks/facts/http.ts", /^/, "// Tidied.\n", "Tidy\n\nScoring: unchanged");
  expect(await run("rubric", "check", "main")).toMatchObject({
    exitCode: 0,
    stdout: expect.stringMatching(/could not be replayed: checks.facts.http.ts$/),
  });

  commitEdit("checks/endpoint-security/dnssec.ts", "dns.authenticated ?", "!dns.authenticated ?");
  commitEdit("checks/schema-quality/examples.ts", /^/, "// Tidied.\n");
  expect(await run("rubric", "check", "main")).toMatchObject({
    exitCode: 1,
    stdout: expect.stringContaining("changed (checks/endpoint-security/dnssec.ts, checks/schema-quality/examples.ts)"),
  });
  const preview = (await run("rubric", "diff", "main")).stdout;
  expect(preview).toMatch(/not replayed[^#]*dnssec\.ts` \| endpoint\.dnssec \| dns \|/);
  expect(preview).toMatch(/http\.ts` \|[^|]*endpoint\.https[^|]*transport\.as-declared/);
  expect(preview).not.toContain("examples.ts");
});

it("sees a change to whether earlier evidence stands", async () => {
  git("switch", "--quiet", "--create", "lasting", "main");
  commitEdit("scoring/findings/unverified.ts", "transient: true", "transient: false");
  expect(await run("rubric", "check", "main")).toMatchObject({
    exitCode: 1,
    stdout: expect.stringContaining("unverified.ts"),
  });
});

it("takes a rubric change from branch to preview to changelog to labelled history", async () => {
  git("switch", "--quiet", "--create", "dnssec", "main");
  const before = JSON.parse((await run("score", "--json")).stdout);
  commitEdit("scoring/rubric.yaml", /(endpoint\.dnssec:\s+weight: )\d+/, "$116");

  const preview = (await run("rubric", "diff", "main")).stdout;
  const moved = Number(/\*\*(\d+) of \d+ components move/.exec(preview)[1]);
  expect(moved).toBeGreaterThan(5);
  expect(preview).toContain("`endpoint-security / endpoint.dnssec / weight` | `2` | `16`");
  expect(preview).toMatch(/Band changes[\s\S]*Largest losers/);

  expect(await run("rubric", "check", "main")).toMatchObject({
    exitCode: 1,
    stdout: expect.stringContaining(`version: ${next}`),
  });
  expect(await run("crawl")).toMatchObject({ exitCode: 2, stderr: expect.stringContaining("has the same version") });
  commitEdit("scoring/rubric.yaml", `version: ${base}`, `version: ${next}`);
  expect(await run("rubric", "check", "main")).toMatchObject({
    exitCode: 1,
    stdout: expect.stringContaining(`Add changelog/v${next}.mdx`),
  });
  writeFileSync(
    join(root, `changelog/v${next}.mdx`),
    `---\nversion: ${next}\ndate: 2099-01-05\ntitle: DNSSEC weighs more\ndescription: Its weight is now 16.\n---\n\nBecause names matter.\n`,
  );
  git("add", ".");
  git("commit", "--quiet", "--message", "Explain the change");
  expect((await run("rubric", "check", "main")).exitCode).toBe(0);
  expect(git("diff", "--name-only", "main", "--", "data")).toBe("");

  git("switch", "--quiet", "main");
  git("merge", "--quiet", "dnssec");
  expect((await run("score", "--check")).exitCode).toBe(0);
  expect((await run("crawl", "--commit", "--now", "2027-01-05")).exitCode).toBe(0);
  expect(git("log", "-2", "--reverse", "--format=%s")).toMatch(
    new RegExp(`^Rescore under rubric ${next}: ${moved} scores moved\nCrawl 2027-01-05`),
  );
  expect(read(`data/rubrics/${next}.yaml`)).toBe(read("scoring/rubric.yaml"));

  expect(JSON.parse((await run("score", "--json", "--at", "HEAD~2")).stdout)).toEqual(before);
  for (const revision of ["HEAD", "HEAD~1", "HEAD~2"])
    expect((await run("score", "--check", "--at", revision)).exitCode).toBe(0);

  const servers = JSON.parse((await run("score", "--json")).stdout);
  const server = servers.find(({ components }) => components[0]?.history.at(-1).cause === "rubric");
  expect((await run("history", server.name)).stdout).toMatch(
    new RegExp(`2027-01-05 +\\d+ +[-+]\\d+ +rubric +version ${next}`),
  );
  expect((await run("build")).exitCode).toBe(0);
  expect(read(`public/servers/${server.slug}/index.html`)).toContain("Rubric change");
  expect(read("public/changelog/index.html")).toContain("DNSSEC weighs more");
});
