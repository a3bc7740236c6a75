import * as fc from "fast-check";
import { CORE_SCHEMA, load } from "js-yaml";
import { describe, expect, it } from "vitest";
import { parse } from "yaml";
import { evidencePath, serverPath, slugOf } from "../../crawler/store/paths.ts";
import { captureToJson, toYaml } from "../../crawler/store/serialize.ts";
import { canonicalEvidence } from "../../crawler/store/write.ts";
import { Evidence } from "../../scoring/evidence.ts";
import { SIGNAL_IDS } from "../../scoring/findings/index.ts";
import { packageIdentity, remoteIdentity } from "../../scoring/identity.ts";
import { anyFindingFor, hostileText } from "../support/arbitraries.ts";
import { readJsonLines, sharedData } from "../support/shared-data.ts";

const UNSEEN = /[^\n\P{Cc}]|[\u200b\u202e\u2028\ufeff\u{e0041}]/u;

describe("serialising", () => {
  it("writes evidence that both YAML readers read back exactly, with nothing invisible in the file", async () => {
    const findings = fc.record(Object.fromEntries(SIGNAL_IDS.map((id) => [id, anyFindingFor(id, hostileText)])));
    await fc.assert(
      fc.property(hostileText, fc.array(hostileText), findings, (id, names, found) => {
        const tools = names.map((name) => ({ name, tokens: 1 }));
        const evidence = canonicalEvidence({ id, kind: "npm", servers: names, findings: found, tools, history: [] });
        const text = toYaml(evidence);
        expect(text).not.toMatch(UNSEEN);
        expect(Evidence.parse(parse(text))).toEqual(evidence);
        expect(load(text, { schema: CORE_SCHEMA })).toEqual(parse(text));
      }),
      { numRuns: 100 },
    );
  });

  it("keeps hostile text as a key, as the manifest does with ids", async () => {
    await fc.assert(
      fc.property(hostileText, fc.nat(2), (text, long) => {
        const value = { unconfirmed: { [`npm:${text}${"x".repeat(long * 600)}`]: { answered: "2027-01-01" } } };
        expect(load(toYaml(value), { schema: CORE_SCHEMA })).toEqual(value);
        expect(parse(toYaml(value))).toEqual(value);
      }),
    );
  });

  it("writes a capture in one key order, with nothing invisible", async () => {
    await fc.assert(
      fc.property(hostileText, (text) => {
        const json = captureToJson({ tools: [{ name: text, description: "d" }] });
        expect(json).toBe(captureToJson({ tools: [{ description: "d", name: text }] }));
        expect(json).not.toMatch(UNSEEN);
        expect(JSON.parse(json).tools[0].name).toBe(text);
      }),
    );
  });
});

describe("paths", () => {
  it("keeps a plain name readable", () => expect(slugOf("test.tides/tide-tables")).toBe("test.tides--tide-tables"));

  it("gives names that differ in any way different, safe slugs", async () => {
    const name = fc.string({ unit: fc.constantFrom(..."aA-_./"), maxLength: 6 });
    await fc.assert(
      fc.property(
        fc.uniqueArray(
          fc.oneof(
            name,
            hostileText.map((text) => text.toWellFormed()),
          ),
          { minLength: 30 },
        ),
        (names) => {
          expect(new Set(names.map(slugOf)).size).toBe(names.length);
          for (const one of names) {
            expect(serverPath(one)).toMatch(/^servers\/[\da-f]{2}\/[a-z\d]+([.-]{1,2}[a-z\d]+)+\.yaml$/);
            expect(evidencePath(one)).toMatch(/^components\/[\da-f]{2}\/[a-z\d-]+\.yaml$/);
          }
        },
      ),
    );
  });

  it.runIf(sharedData())("gives each of the registry's real names its own slug", () => {
    const names = readJsonLines(sharedData("registry/listing-2026-06-12.jsonl.gz")).map((row) => row.entry_name);
    expect(new Set(names.map(slugOf)).size).toBe(11_978);
  });
});

describe("identity", () => {
  const release = "https://code.test/Acme/Tides/releases/download";
  it.each([
    [remoteIdentity("HTTPS://user:pw@Tides.Test.:443/a/../mcp#top"), remoteIdentity("https://tides.test/mcp")],
    [packageIdentity("pypi", "Tide_Tables.Test", "1"), packageIdentity("pypi", "tide-tables-test", "2")],
    [packageIdentity("nuget", "Tides.Test"), packageIdentity("nuget", "tides.test")],
    [packageIdentity("oci", "tides:1.0"), packageIdentity("oci", "index.docker.io/library/tides@sha256:00")],
    [packageIdentity("oci", "localhost:5000/tides:1"), packageIdentity("oci", "localhost:5000/tides")],
    [
      packageIdentity("mcpb", `${release}/v1.2.0/tides-1.2.0.mcpb`),
      packageIdentity("mcpb", `${release}/v1.3.0/tides-1.3.0.mcpb`),
    ],
  ])("knows one component in two spellings: %j", (a, b) => expect(a.id).toBe(b.id));

  it.each([
    [remoteIdentity("https://tides.test/mcp"), remoteIdentity("https://tides.test/mcp/")],
    [remoteIdentity("npm:tides.test"), packageIdentity("npm", "tides.test")],
    [
      packageIdentity("mcpb", `${release}/v1.0/tides-linux.mcpb`),
      packageIdentity("mcpb", `${release}/v1.0/tides-darwin.mcpb`),
    ],
    [
      packageIdentity("mcpb", `${release}/tides-v1.0/server.mcpb`),
      packageIdentity("mcpb", `${release}/trains-v1.0/server.mcpb`),
    ],
    [packageIdentity("cargo", "tides"), packageIdentity("npm", "tides")],
  ])("keeps different components apart: %j", (a, b) => expect(a.id).not.toBe(b.id));
});
