import { hash } from "node:crypto";
import type { Capture } from "../scoring/capture.ts";
import type { Declaration } from "../scoring/listing.ts";
import type { ComponentReport } from "../scoring/report.ts";
import type { ConfiguredServer } from "./clients/read.ts";
import { maskedUrl, withoutCredentials } from "./clients/secrets.ts";
import type { Use } from "./clients/use.ts";
import type { Examined, ExaminedServer } from "./judge.ts";
import { definitionsOf, type LockedComponent } from "./lock.ts";
import type { NotScored, Role, Violation } from "./report.ts";
import { captureObstacle, whyNoVerdict } from "./verdict.ts";
import { isReleaseInUse, runsVersionWhenLatest } from "./version-in-use.ts";

/** What a directory or a live check says of one component, in the version in use. */
export interface Found {
  report?: ComponentReport;
  capture?: Capture;
  notScored?: NotScored;
  known?: Violation[];
  /** Its id in the directory, which is no secret. */
  listedAs?: string;
}

export interface Reports {
  component(id: string): ComponentReport | undefined | Promise<ComponentReport | undefined>;
  capture?(id: string): Capture | undefined;
}

export type Finder = (declaration: Declaration) => Promise<Found>;

export function examineServers(servers: ConfiguredServer[], find: Finder): Promise<ExaminedServer[]> {
  return Promise.all(
    servers.map(async ({ uses, ...place }) => ({
      ...place,
      components: await Promise.all(uses.map((use) => examine(use, find))),
    })),
  );
}

async function examine(use: Use, find: Finder): Promise<Examined> {
  if ("unidentified" in use) return { id: null, kind: null, role: use.role, notScored: { reason: use.unidentified } };
  const { role, declaration } = use;
  const { kind, version: requested } = declaration;
  const { report, capture, notScored, known, listedAs } = await find(declaration);

  const plain = kind === "remote" ? withoutCredentials(declaration.id) : declaration.id;
  const id = kind === "remote" ? (listedAs ? withoutCredentials(listedAs) : maskedUrl(declaration.id)) : plain;
  const subject = { id, kind, role, requested, aliases: [plain] };
  if (notScored || !report) return { ...subject, notScored, known };

  const address = kind === "remote" ? hash("sha256", plain).slice(0, 32) : undefined;
  const state = lockableState(role, report, capture);
  return { ...subject, report: { ...report, id }, current: state && { id, address, ...state } };
}

function lockableState(
  role: Role,
  report: ComponentReport,
  capture?: Capture,
): Omit<LockedComponent, "id"> | undefined {
  const release = { version: report.release?.version, integrity: report.release?.integrity };
  // A wrapper serves nothing of its own, so its bytes are all that there is to approve.
  if (role !== "server") return release.integrity ? release : undefined;
  const definitions = capture && !captureObstacle(report) ? definitionsOf(capture) : undefined;
  return definitions && { ...release, ...definitions };
}

export async function findInDirectory(wanted: Declaration, reports: Reports): Promise<Found> {
  // Other parameters can select other tools, so only those that carry a key are dropped.
  const plain = wanted.kind === "remote" ? withoutCredentials(wanted.id) : wanted.id;
  const report =
    (await reports.component(plain)) ?? (plain === wanted.id ? undefined : await reports.component(wanted.id));
  if (!report) return { notScored: { reason: "not-listed" } };

  const { id: listedAs, release } = report;
  const known: Violation[] = report.liveness === "dead" ? [{ rule: "dead" }] : [];
  // Where no release could be read, the findings are about the version that a listing names, which may be any.
  if (wanted.kind !== "remote" && !(release && isReleaseInUse(wanted, release))) {
    const finding = report.notes.find((note) => note.id === "note.latest-critical");
    if (finding && runsVersionWhenLatest(wanted, finding.details.version)) {
      known.push({ rule: "warning.latest-critical", finding });
    }
    return { listedAs, known, notScored: { reason: "other-version", scoredVersion: release?.version } };
  }
  const notScored = whyNoVerdict(report);
  return notScored ? { listedAs, known, notScored } : { listedAs, report, capture: reports.capture?.(listedAs) };
}
