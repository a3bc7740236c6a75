import { describe, expect, test } from "vitest";
import { stringify } from "yaml";
import { tokenOf } from "../../crawler/claims/claim-file.ts";
import { generateKeyPair, seal } from "../../crawler/claims/seal.ts";
import { loadOwnerFiles } from "../../crawler/run/owners.ts";
import { scratch } from "../support/scratch.ts";

const URL = "https://mcp.example.test/mcp";
const load = (files) => loadOwnerFiles(scratch(files));
const { recipient } = await generateKeyPair();
const sealed = () => seal({ url: URL, headers: { authorization: "Bearer 0123456789" } }, recipient);

test("a data folder with neither file, or with empty ones, asks for nothing", () => {
  for (const files of [
    {},
    { "opt-outs.yaml": "# Nobody yet.\n", "claims/README.md": "", "claims/.#draft.yaml": "?" },
  ]) {
    expect(load(files).claims.size).toBe(0);
    expect(load(files).hasOptedOut(URL)).toBe(false);
  }
});

describe("a claim file", () => {
  const tokenIn = (text) => tokenOf(load({ "claims/a.yml": text }).claims.get(URL)[0]);

  test("has the same token however it is saved, and whichever proof it names", async () => {
    const text = stringify({ component: URL, proof: "dns", credential: await sealed() });
    const resaved = `\uFEFF# Ours.\n${text.replace("dns", "well-known").replace("mcp.example.test", "MCP.example.test:443")}`;
    expect(tokenIn(resaved.replaceAll("\n", "\r\n"))).toBe(tokenIn(text));
  });

  test("has another token for another credential or component", async () => {
    const claims = [
      { component: URL },
      { component: `${URL}2` },
      { component: URL, credential: await sealed() },
      { component: URL, credential: await sealed() },
    ];
    expect(new Set(claims.map(tokenOf)).size).toBe(4);
  });

  test.each([
    ["proof: dns\ncomponent: example.test", /a\.yaml:2: component: must be a URL/],
    ["proof: dns\ncomponent: https://{tenant}.example.test", /a\.yaml:2: component: .*placeholders/],
    ["proof: dns", /a\.yaml:1: component: .*missing/],
    [`component: ${URL}\nproof: email`, /a\.yaml:2: proof: /],
    [`component: ${URL}\nproof: repository`, /a\.yaml:2: proof: must be well-known or dns/],
    ["component: npm:notes\nproof: dns", /a\.yaml:2: proof: .*repository for a package/],
    [`component: ${URL}\nproof: dns\ntoken: x`, /a\.yaml:3: token: unknown key/],
    [`component: ${URL}\nproof: dns\ncredential: in-the-clear`, /^(?!.*in-the-clear).*a\.yaml:3: credential: .*revoke/],
  ])("is refused with its line: %j", (text, message) => {
    expect(() => load({ "claims/a.yaml": text })).toThrow(message);
  });

  test("cannot hold a credential for plain HTTP", async () => {
    const text = stringify({ component: "http://mcp.example.test/", proof: "dns", credential: await sealed() });
    expect(() => load({ "claims/a.yaml": text })).toThrow(/:3: credential: is only for an HTTPS endpoint/);
  });
});

describe("an opt-out", () => {
  test.each([
    [
      `url: ${URL}`,
      [URL, `${URL}/`, `${URL}?key=1`, URL.replace("https", "http")],
      [`${URL}2`, "https://mcp.example.test/"],
    ],
    [`url: ${URL}?team=a`, [`${URL}?team=a`], [URL, `${URL}?team=b`]],
    ["host: Example.test.", [URL, "https://example.test:8443/"], ["https://notexample.test/", "npm:example.test"]],
    ['host: "*.bücher.test"', ["https://a.xn--bcher-kva.test/"], [URL]],
    ["host: 192.0.2.1", ["https://192.0.2.1/mcp"], ["https://192.0.2.10/mcp"]],
    ["package: npm:@team/notes@1.2.0", ["npm:@team/notes"], ["npm:notes"]],
    ["package: pypi:My_Notes", ["pypi:my-notes"], ["npm:my-notes"]],
    ["package: oci:team/notes:1.0", ["oci:docker.io/team/notes"], ["oci:ghcr.io/team/notes"]],
  ])("%s", (entry, covered, others) => {
    const { hasOptedOut } = load({ "opt-outs.yaml": `- ${entry}\n  reason: Asked.\n` });
    expect([...covered, ...others].filter(hasOptedOut)).toEqual(covered);
  });

  test.each([
    ["- host: a.test\n- host: https://b.test", /opt-outs\.yaml:2: 1\.host: must be a host name/],
    ["- host: workers.dev", /:1: 0\.host: is a public suffix/],
    ["- url: npm:notes", /:1: 0\.url: must be an http/],
    ["- package: notes", /:1: 0\.package: must be a package/],
    ["- host: a.test\n  package: npm:a", /:1: 0: must have exactly one/],
    ["host: a.test", /:1: must be a list/],
  ])("is refused with its line: %j", (text, message) => {
    expect(() => load({ "opt-outs.yaml": text })).toThrow(message);
  });
});
