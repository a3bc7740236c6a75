import { X509Certificate } from "node:crypto";
import { expect, test } from "vitest";
import { isTrusted } from "../../crawler/kinds/shared/certificate-chain.ts";
import { certify, PURPOSE } from "../world/code-signing.ts";

const EXPIRED = { until: "2025-01-01" };
const root = await certify("Root");
const stranger = await certify("Stranger");
const authority = await certify("Authority", { issuer: root });
const signerUnder = (issuer) => certify("Signer", { issuer, purpose: PURPOSE.code });
const reissued = (options) => certify("Authority", { issuer: root, again: authority, ...options });
const signer = await signerUnder(authority);

function trusts(leaf, carried, roots = [root]) {
  const read = ({ pem }) => new X509Certificate(pem);
  return isTrusted(read(leaf), [leaf, ...carried].map(read), roots.map(read), PURPOSE.code, new Date("2026-01-01"));
}

test.each([
  ["has expired", EXPIRED],
  ["is only for TLS", { purpose: PURPOSE.tls, ca: true }],
  ["is no authority", { ca: false }],
  ["is under an unknown root", { issuer: stranger }],
])("an intermediate that %s leads nowhere, and hides no sound one", async (_, flaw) => {
  const flawed = await reissued(flaw);
  expect(await trusts(signer, [flawed])).toBe(false);
  expect(await trusts(signer, [flawed, authority])).toBe(true);
  expect(await trusts(signer, [authority, flawed])).toBe(true);
});

test("an intermediate may be limited to the purpose", async () => {
  expect(await trusts(signer, [await reissued({ purpose: PURPOSE.code, ca: true })])).toBe(true);
});

test("a root must be current, but need not call itself an authority", async () => {
  expect(await trusts(signer, [authority], [await certify("Root", { again: root, ...EXPIRED })])).toBe(false);
  expect(await trusts(signer, [authority], [await certify("Root", { again: root, ca: false })])).toBe(true);
});

test("carrying a sound chain does nothing for a signer outside it", async () => {
  const outsider = await signerUnder(stranger);
  expect(await trusts(outsider, [outsider, stranger, root, authority, signer])).toBe(false);
});

test("the search ends among certificates that all sign one another", async () => {
  const other = await certify("Other");
  const pair = () => [reissued({ issuer: other }), certify("Other", { again: other, issuer: authority })];
  const loops = await Promise.all(Array.from({ length: 9 }, pair).flat());
  expect(await trusts(signer, loops)).toBe(false);
  expect(await trusts(signer, [...loops, authority])).toBe(true);
});
