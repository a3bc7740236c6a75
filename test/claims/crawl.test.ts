import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { afterAll, expect, test } from "vitest";
import { stringify } from "yaml";
import { claimPath, loadClaims, tokenOf } from "../../crawler/claims/claim-file.ts";
import { PROOF_FILE } from "../../crawler/claims/proof.ts";
import { generateKeyPair, seal } from "../../crawler/claims/seal.ts";
import { signalsIn } from "../../scoring/summary.ts";
import { dayNumber, project } from "../support/data-folder.ts";
import { flawless, poisonedTool } from "../world/definitions.ts";
import { startDns } from "../world/dns.ts";
import { startEndpoints } from "../world/endpoints.ts";
import { remoteListing } from "../world/registry.ts";

// Each test is a later day of one directory.
const SECRET = "rk_Zq81Lw0xT44mBv7Ye2Hs9d";
const urlOf = (name) => `https://${name}.test/mcp`;
const [world, dns, key] = [await startEndpoints(), await startDns(), await generateKeyPair()];
afterAll(() => Promise.all([world.close(), dns.close()]));

const gated = (name, options) => world.add(urlOf(name), { auth: "oauth", token: SECRET, ...options });
const redirectTo = (location) => (request, response) =>
  request.headers.authorization && response.writeHead(307, { location }).end();
gated("owner");
gated("rejects", { token: "another" });
gated("thief");
gated("leaves", { intercept: redirectTo(urlOf("elsewhere")) });
gated("moves", { intercept: redirectTo("/moved") });
const echoes = gated("echoes", {
  serverInfo: { name: SECRET, version: btoa(SECRET) },
  definitions: { instructions: `You sent ${SECRET}.`, tools: [{ ...poisonedTool(), name: SECRET }] },
});
// With its credential, this one shows more than its public list.
const { tools } = flawless();
const wider = world.add(urlOf("wider"), {
  intercept(request) {
    wider.definitions = { ...flawless(), tools: request.headers.authorization ? tools : tools.slice(1) };
  },
});
world.add(urlOf("shy"));
world.add(urlOf("expired"));
world.host("expired.test", { certificate: "expired" });
world.add(urlOf("elsewhere"));

const NAMES = ["owner", "rejects", "thief", "leaves", "moves", "echoes", "wider", "shy", "expired"];
const env = { ...world.env, MCP_TRUST_AGE_KEY: key.identity, READ_TOKEN: SECRET };
const directory = project(
  {
    services: { dns: dns.url, others: "off" },
    network: { ...world.network(), retries: 0 },
    claims: { recipient: key.recipient },
  },
  { env, listings: NAMES.map((name) => remoteListing(`test.${name}/server`, urlOf(name))) },
);

let output = "";
async function crawl(day) {
  for (const name of NAMES) world.host(`${name}.test`).requests.length = 0;
  const { stdout, stderr } = await directory.crawl(day, "--commit");
  output += stdout + stderr;
}
const report = (name) => directory.directory().component(urlOf(name));
const found = (name, signal) => signalsIn(report(name)).find(({ id }) => id === signal);
const uncheckedIn = (name) =>
  report(name).categories.flatMap(({ id, signals }) =>
    signals.every(({ status }) => status === "unverified") ? id : [],
  );
const pathsGivenSecret = (name) => [
  ...new Set(
    world
      .host(`${name}.test`)
      .requests.flatMap(({ secure, path, headers }) =>
        JSON.stringify(headers).includes(SECRET) ? `${secure ? "https" : "http"}:${path}` : [],
      ),
  ),
];

function publishToken(name) {
  world.host(`${name}.test`).files[`/${PROOF_FILE}`] = tokenOf(loadClaims(directory.data).get(urlOf(name))[0]);
}

function fileClaim(name, credential) {
  writeFileSync(
    claimPath(directory.data, urlOf(name)),
    stringify({ component: urlOf(name), proof: "well-known", credential }),
  );
  publishToken(name);
}

test("an OAuth endpoint that nobody has claimed scores 28", async () => {
  await crawl(0);
  expect(report("owner").score).toBe(28);
  expect(uncheckedIn("owner")).toHaveLength(5);
  expect([report("shy").score > 50, report("expired").critical]).toEqual([true, ["critical.tls"]]);
});

test("on the day of its claim, all but stability is scored", async () => {
  const written = await directory.run("claim", urlOf("owner"), "--header-env", "READ_TOKEN");
  output += written.stdout + written.stderr;
  world.host("owner.test").files[`/${PROOF_FILE}`] = /mcp-trust-claim=\w+/.exec(written.stdout)[0];
  expect((await directory.run("claim", urlOf("owner"), "--verify")).exitCode).toBe(0);

  for (const name of ["rejects", "leaves", "moves", "echoes", "wider"]) {
    fileClaim(name, await seal({ url: urlOf(name), headers: { authorization: `Bearer ${SECRET}` } }, key.recipient));
  }
  fileClaim("thief", loadClaims(directory.data).get(urlOf("owner"))[0].credential);
  writeFileSync(join(directory.data, "opt-outs.yaml"), `- host: shy.test\n- url: ${urlOf("expired")}\n`);
  world.host("echoes.test", { hsts: `token=${SECRET}; max-age=soon` });
  await crawl(1);
  world.host("echoes.test", { hsts: undefined });

  expect(report("owner")).toMatchObject({
    access: "oauth",
    claim: { proof: "well-known", since: dayNumber(1), credential: true },
  });
  expect(report("owner").score).toBeGreaterThan(80);
  expect(uncheckedIn("owner")).toEqual(["stability"]);
  expect(pathsGivenSecret("owner")).toEqual(["https:/mcp"]);
});

test("a rejected credential leaves the gated categories unverified, with the reason", () => {
  expect(report("rejects").score).toBe(28);
  expect(found("rejects", "tools.described").finding.id).toBe("unverified.credential-rejected");
});

test("a copied credential is not sent to its thief, who has proof of its own host", () => {
  expect(report("thief").notes).toEqual([{ id: "note.credential-unusable", details: { cause: "other-url" } }]);
  expect(pathsGivenSecret("thief")).toEqual([]);
});

test("a credential follows a redirect only within its origin", () => {
  expect(["leaves", "moves", "elsewhere"].map(pathsGivenSecret)).toEqual([
    ["https:/mcp"],
    ["https:/mcp", "https:/moved"],
    [],
  ]);
});

test("an echoed credential is redacted, and the rest is still judged", () => {
  expect(found("echoes", "endpoint.hsts").finding.details.header).toContain("token=[redacted]");
  expect(echoes.calls).toContain("tools/list");
  expect(report("echoes")).toMatchObject({ tools: [{ name: "[redacted]" }], warnings: ["warning.flagged-text"] });
});

test("an opt-out stops all requests, and lifts no cap", () => {
  expect([world.host("shy.test").requests, world.host("expired.test").requests]).toEqual([[], []]);
  expect(report("shy")).toMatchObject({ verified: 0, liveness: "live" });
  expect(found("shy", "endpoint.tls").finding.id).toBe("unverified.opted-out");
  expect(report("expired").critical).toEqual(["critical.tls"]);
});

test("stability counts from the next day, and removing an opt-out brings the probes back", async () => {
  writeFileSync(join(directory.data, "opt-outs.yaml"), "");
  await crawl(2);
  expect(uncheckedIn("owner")).toEqual([]);
  expect(found("owner", "stability.no-breaking-change").value).toBe(1 / 30);
  expect(report("shy").score).toBeGreaterThan(50);
});

test("a day without the operator's key costs the owner nothing", async () => {
  const before = report("owner");
  env.MCP_TRUST_AGE_KEY = "";
  await crawl(3);
  env.MCP_TRUST_AGE_KEY = key.identity;
  expect(report("owner")).toMatchObject({ score: before.score, claim: before.claim });
  expect(report("wider").tools).toHaveLength(tools.length);
});

test("taking a token down ends the claim, and the narrower view is no breaking change", async () => {
  world.host("wider.test").files = {};
  await crawl(4);
  expect(found("owner", "stability.no-breaking-change").value).toBe(3 / 30);
  expect(pathsGivenSecret("wider")).toEqual([]);
  expect(report("wider")).toMatchObject({ claim: undefined, changes: [], notes: [{ id: "note.claim-unproven" }] });
  expect(report("wider").tools).toHaveLength(tools.length - 1);
});

test("the secret is nowhere in the data, in git's history or in what was printed", async () => {
  const everything = [JSON.stringify(directory.files()), directory.git("log", "--patch"), output].join("\n");
  expect(everything).toContain("You sent [redacted].");
  const traces = [SECRET.slice(3, 15), btoa(SECRET).slice(0, 16), key.identity].join("|");
  expect(everything.match(new RegExp(`.{0,40}(${traces})`, "gi"))).toBeNull();
  expect((await directory.run("score", "--check")).exitCode).toBe(0);
});
