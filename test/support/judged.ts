// A gatherer and its check together, for tests that go from a stand-in to a finding.

import { findingsOf, notesOf } from "../../checks/check.ts";
import { dnssec } from "../../checks/endpoint-security/dnssec.ts";
import { parseRepository } from "../../checks/facts/repository.ts";
import { judgeProvenance } from "../../checks/provenance/signed-build.ts";
import { behaviourNotes } from "../../checks/supply-chain/behaviour.ts";
import { captureLaunch } from "../../crawler/kinds/package/capture-launch.ts";
import { observe } from "../../crawler/run/observe.ts";
import { resolveHost } from "../../crawler/services/dns.ts";

export const observeWhole = (target, context) => observe(target, context, { probe: true, capture: true });

export async function dnssecFinding(host, context) {
  return findingsOf(dnssec, { dns: await resolveHost(host, context) })["endpoint.dnssec"];
}

export const buildFinding = (provenance, declared, stored) =>
  judgeProvenance(provenance, declared && parseRepository(declared)?.url, stored);

export async function signedBuildOf(opened, declared, stored) {
  return buildFinding(await opened.provenance(declared), declared, stored);
}

export async function captureWithNotes(...args) {
  const captured = await captureLaunch(...args);
  return { ...captured, notes: notesOf(behaviourNotes, captured).run };
}
