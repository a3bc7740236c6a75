import * as fc from "fast-check";
import { describe, expect, test } from "vitest";
import { Observation } from "../../checks/observation.ts";
import { redactor } from "../../crawler/claims/redact.ts";
import { generateKeyPair, seal, unseal } from "../../crawler/claims/seal.ts";
import { redactObservation } from "../../crawler/run/redact-observation.ts";
import { finding } from "../../scoring/findings/index.ts";
import { captureOf } from "../world/definitions.ts";

const URL = "https://mcp.example.test/mcp";
const SECRET = "rk_Zq81+Lw0/xT44mBv7Ye2Hs9d";
const headers = { authorization: `Bearer ${SECRET}` };
const [ours, theirs] = [await generateKeyPair(), await generateKeyPair()];

describe("a sealed credential", async () => {
  const sealed = await seal({ url: URL, headers }, ours.recipient);

  test("opens for its own URL, with the right key among others", async () => {
    const keys = `# old\r\n${theirs.identity}\r\nAGE-SECRET-KEY-1DAMAGED\r\n${ours.identity}\r\n`;
    expect(await unseal(sealed, URL, keys)).toEqual({ headers });
  });

  test("stays shut otherwise, and says why", async () => {
    expect(await unseal(sealed, `${URL}/`, ours.identity)).toEqual({ cause: "other-url" });
    expect(await unseal(sealed, URL, theirs.identity)).toEqual({ cause: "unreadable" });
    expect(await unseal(sealed.replace(/\n\w(?=[^\n]*\n-)/, "\n/"), URL, "")).toEqual({ cause: "no-key" });
    expect(await unseal(sealed.split("\n").toSpliced(-4, 1).join("\n"), URL, ours.identity)).toEqual({
      cause: "unreadable",
    });
  });

  test.each([
    [{ host: "elsewhere.test" }, /belongs to the protocol/],
    [{ "x-key": "0123456789\r\nhost: elsewhere.test" }, /one line of ASCII/],
    [{ authorization: "Bearer abc" }, /at least 8 characters/],
    [{ "x-key": "k".repeat(20_000) }, /16 KB/],
  ])("cannot be made of bad headers: %#", async (bad, message) => {
    await expect(seal({ url: URL, headers: bad }, ours.recipient)).rejects.toThrow(message);
  });
});

describe("an echo", () => {
  const redact = redactor(headers);

  test.each([
    ["as sent", SECRET],
    ["in another case", SECRET.toLowerCase()],
    ["cut short", SECRET.slice(0, 14)],
    ["percent-encoded", encodeURIComponent(SECRET)],
    ["in hexadecimal", Buffer.from(SECRET).toString("hex")],
    ["in base64", btoa(SECRET)],
    ["twice", SECRET + SECRET],
  ])("is removed %s", (_, echo) => {
    expect(redact(`İ got ${echo}, thanks`)).toBe("İ got [redacted], thanks");
  });

  test("cannot be decoded from base64, wherever in the encoded text it starts", () => {
    for (const lead of ["", "a", "ab"]) {
      const left = redact(btoa(`${lead}Bearer ${SECRET}!`));
      expect(left).toMatch(/^[\w+/]{8,13}\[redacted\][\w+/=]{0,5}$/);
    }
  });

  test("of a login's password is removed", () => {
    expect(redactor({ authorization: `Basic ${btoa("reader:tangerine")}` })("reader, tangerine")).toBe(
      "reader, [redacted]",
    );
  });

  test("is removed from any text, and other text is untouched", async () => {
    const secrets = fc.stringMatching(/^[A-Za-z0-9_-]{8,60}$/);
    const text = fc.stringMatching(/^[ .é界😀]{0,20}$/u);
    await fc.assert(
      fc.property(secrets, text, text, (secret, before, after) => {
        const clean = redactor({ "x-key": secret });
        expect(clean(before + secret + after)).toBe(`${before}[redacted]${after}`);
        expect(clean(before + after)).toBe(before + after);
      }),
    );
  });

  test("is removed from keys, numbers and findings, and leaves a valid observation", () => {
    const observation = {
      id: URL,
      contact: { result: "answered" },
      findings: { "endpoint.hsts": finding("hsts.invalid", { header: SECRET }) },
      capture: { served: captureOf({ instructions: SECRET, tools: [{ [SECRET]: [SECRET, 987654321012, 7, null] }] }) },
    };
    const sent = { ...headers, "x-pin": "987654321012", "x-other": "resourceTemplates hsts.invalid" };
    const clean = Observation.parse(redactObservation(observation, redactor(sent)));
    expect(clean.findings["endpoint.hsts"]).toEqual(finding("hsts.invalid", { header: "[redacted]" }));
    expect(clean.capture.served).toEqual(
      captureOf({ instructions: "[redacted]", tools: [{ "[redacted]": ["[redacted]", "[redacted]", 7, null] }] }),
    );
  });
});
