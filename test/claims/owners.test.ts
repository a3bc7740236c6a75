import { inspect } from "node:util";
import { afterAll, beforeEach, describe, expect, test, vi } from "vitest";
import { Observation } from "../../checks/observation.ts";
import { tokenOf } from "../../crawler/claims/claim-file.ts";
import { PROOF_FILE } from "../../crawler/claims/proof.ts";
import { generateKeyPair, KEY_VARIABLE, seal } from "../../crawler/claims/seal.ts";
import { Config } from "../../crawler/config.ts";
import { createNetwork } from "../../crawler/net/network.ts";
import { observeWithOwners } from "../../crawler/run/owners.ts";
import { finding } from "../../scoring/findings/index.ts";
import { captureOf } from "../world/definitions.ts";
import { startDns } from "../world/dns.ts";
import { startGithub } from "../world/github.ts";
import { startStandIn } from "../world/stand-in.ts";

const TODAY = "2027-03-01";
const URL = "https://mcp.example.test/mcp";
const SECRET = "rk_Zq81Lw0xT44mBv7Ye2Hs9d";
const headers = { authorization: `Bearer ${SECRET}` };
const key = await generateKeyPair();
const sealedClaim = async (url = URL) => ({
  component: URL,
  proof: "dns",
  credential: await seal({ url, headers }, key.recipient),
});
const owned = await sealedClaim();
const earlier = { claim: { proof: "dns", since: "2027-01-01", credential: true } };

const [dns, github] = [await startDns(), await startGithub()];
const site = await startStandIn({}, ({ url }) => site.pages[url.pathname]);
afterAll(() => Promise.all([dns.close(), github.close(), site.close()]));
beforeEach(() => {
  vi.stubEnv(KEY_VARIABLE, key.identity);
  dns.names.clear();
  dns.questions.length = 0;
  dns.trouble = site.trouble = github.trouble = undefined;
});

const publish = (...claims) => dns.names.set("_mcp-trust.mcp.example.test", { txt: claims.map(tokenOf) });

/** Runs one visit whose prober gives `seen`, and reports what that prober was handed. */
async function visit(claims, { id = claims[0].component, previous, seen, optedOut = false, probe = true } = {}) {
  const config = Config.parse({
    services: { dns: dns.url, github: github.url, others: "off" },
    network: { allowPrivate: ["127.0.0.0/8"], retries: 0 },
  });
  const context = { config, network: createNetwork(config), today: TODAY };
  const target = { id, kind: id.startsWith("http") ? "remote" : "npm", previous };
  const owners = { claims: Map.groupBy(claims, ({ component }) => component), hasOptedOut: () => optedOut };
  const calls = [];
  const observe = async ({ credential }, parts) => {
    calls.push({ credential, parts });
    return { id, contact: { result: "answered" }, findings: {}, ...seen?.() };
  };
  try {
    const observation = await observeWithOwners(target, owners, context, { probe, capture: true }, observe);
    return {
      ...Observation.parse(observation),
      calls,
      sent: calls[0]?.credential,
      note: observation.notes?.claim?.[0],
    };
  } finally {
    await context.network.close();
  }
}

describe("a credential", () => {
  test("is used under a published token, and the claim keeps its first date", async () => {
    publish(owned);
    expect(await visit([owned])).toMatchObject({
      sent: headers,
      claim: { proof: "dns", since: TODAY, credential: true },
    });
    expect((await visit([owned], { previous: earlier })).claim).toEqual(earlier.claim);
  });

  test("is not used once the token is gone, and the claim ends", async () => {
    expect(await visit([owned], { previous: earlier })).toMatchObject({
      sent: undefined,
      claim: null,
      note: { id: "note.claim-unproven" },
    });
  });

  test("from a stranger cannot ride on the owner's token, nor shut the owner's out", async () => {
    const strangers = {
      ...owned,
      credential: await seal({ url: URL, headers: { "x-key": "a-stranger's" } }, key.recipient),
    };
    publish(owned, { component: URL });
    expect(await visit([strangers])).toMatchObject({ sent: undefined, claim: null });
    expect((await visit([strangers, { component: URL, proof: "dns" }, owned])).sent).toEqual(headers);
  });

  test("that was sealed for another URL is not sent, even by an owner with proof", async () => {
    const copied = await sealedClaim("https://victim.example.test/mcp");
    publish(copied);
    const result = await visit([copied]);
    expect(result).toMatchObject({ sent: undefined, note: { details: { cause: "other-url" } } });
    expect(result.claim).toEqual({ proof: "dns", since: TODAY });
  });

  test.each([
    ["the resolver fails", () => Object.assign(dns, { trouble: 503 }), "note.claim-unconfirmed"],
    ["the operator's key is missing", () => vi.stubEnv(KEY_VARIABLE, ""), "note.credential-unusable"],
  ])("is withheld when %s, and what it showed is held", async (_, cause, id) => {
    publish(owned);
    cause();
    const wall = finding("unverified.auth-wall");
    const withheld = finding("unverified.credential-withheld");
    for (const capture of [{ reason: wall }, { served: captureOf() }]) {
      const seen = () => ({ capture, findings: { "transport.kind": wall, "endpoint.tls": finding("tls.valid") } });
      expect(await visit([owned], { previous: earlier, seen })).toMatchObject({
        sent: undefined,
        claim: earlier.claim,
        note: { id },
        capture: { reason: withheld },
        findings: { "transport.kind": withheld, "endpoint.tls": finding("tls.valid") },
      });
    }
  });

  test("is not touched, nor its proof, by a job that only captures", async () => {
    publish(owned);
    const result = await visit([owned], { probe: false });
    expect([result.sent, result.claim, dns.questions]).toEqual([undefined, undefined, []]);
  });

  test("is kept out of the prober's errors", async () => {
    publish(owned);
    const seen = () => {
      throw new Error(`refused ${SECRET}`, { cause: headers });
    };
    const error = await visit([owned], { seen }).catch((thrown) => thrown);
    expect(error.message).toBe("refused [redacted]");
    expect(inspect(error)).not.toContain(SECRET);
  });
});

test("trouble starts no claim, and deleting the file ends one", async () => {
  dns.trouble = "servfail";
  expect(await visit([owned])).toMatchObject({ sent: undefined, claim: null });
  expect(await visit([], { id: URL, previous: earlier })).toMatchObject({ claim: null, notes: { claim: [] } });
});

describe("a well-known file", () => {
  const claim = { component: `${site.url}/team/mcp`, proof: "well-known" };
  const token = tokenOf(claim);
  const text = (body, type = "text/plain") => ({ headers: { "content-type": type }, body });

  test.each([
    ["with the token among others", text(`\uFEFF${token} \r\nmcp-trust-claim=0\r\n`), undefined],
    ["that is missing", undefined, "note.claim-unproven"],
    ["behind a login", { status: 401, body: token }, "note.claim-unproven"],
    ["that only quotes the token", text(`A visitor wrote ${token}`), "note.claim-unproven"],
    ["that is a web page", text(`<pre>\n${token}\n</pre>`, "text/html"), "note.claim-unproven"],
    ["that redirects", { status: 302, headers: { location: "/uploads/a.txt" }, body: "" }, "note.claim-unproven"],
    ["that is vast", text(`${token}\n${" ".repeat(100_000)}`), "note.claim-unproven"],
    ["whose server fails", { status: 503, body: "" }, "note.claim-unconfirmed"],
    [
      "behind a bot wall",
      { status: 403, headers: { "cf-mitigated": "challenge" }, body: "" },
      "note.claim-unconfirmed",
    ],
  ])("%s", async (_, page, noteId) => {
    site.pages = { [`/${PROOF_FILE}`]: page, "/uploads/a.txt": text(token) };
    const previous = { claim: { proof: "well-known", since: "2027-01-01" } };
    const result = await visit([claim], { previous });
    expect(result.note?.id).toBe(noteId);
    expect(result.claim).toEqual(noteId === "note.claim-unproven" ? null : previous.claim);
  });
});

describe("a package", () => {
  const claim = { component: "npm:notes", proof: "repository" };
  const declaring = (found) => () => ({ findings: { "provenance.repository": found } });
  const at = (name) => finding("repository.reachable", { repository: `https://github.com/${name}` });
  github.repositories.set("team/notes", { files: { [PROOF_FILE]: `${tokenOf(claim)}\n` } });
  github.repositories.set("other/notes", {});

  test("is claimed in the repository that it declares, and in no other", async () => {
    expect((await visit([claim], { seen: declaring(at("team/notes")) })).claim).toEqual({
      proof: "repository",
      since: TODAY,
    });
    const previous = { claim: earlier.claim, findings: declaring(at("team/notes"))().findings };
    expect((await visit([claim], { previous, seen: declaring(at("other/notes")) })).claim).toBeNull();
    expect((await visit([claim], { previous, seen: declaring(finding("repository.undeclared")) })).claim).toBeNull();
  });

  test("keeps its claim while its forge is down", async () => {
    github.trouble = 500;
    const previous = {
      claim: { proof: "repository", since: "2027-01-01" },
      findings: declaring(at("team/notes"))().findings,
    };
    expect((await visit([claim], { previous })).claim).toEqual(previous.claim);
  });

  test("that has opted out is not run, but its advisories still count", async () => {
    const seen = () => ({
      findings: { "supply.malware": finding("malware.none"), "provenance.repository": at("team/notes") },
    });
    const result = await visit([claim], { optedOut: true, seen });
    expect(result.calls).toEqual([{ parts: { probe: true, capture: false } }]);
    expect(result).toMatchObject({
      contact: { result: "unknown" },
      capture: { reason: { id: "unverified.opted-out" } },
      findings: { "supply.malware": { id: "malware.none" }, "provenance.repository": { id: "unverified.opted-out" } },
    });
    expect((await visit([claim], { optedOut: true, probe: false })).calls).toEqual([]);
  });
});

test("an endpoint that has opted out is sent nothing, and its proof is not asked for", async () => {
  const result = await visit([owned], { optedOut: true });
  expect([result.calls, dns.questions, result.contact]).toEqual([[], [], { result: "unknown" }]);
  expect(Object.values(result.findings)).toEqual(Array(8).fill(finding("unverified.opted-out")));
});
