import { hash } from "node:crypto";
import type { Capture } from "../scoring/capture.ts";
import type { Declaration } from "../scoring/listing.ts";
import type { ComponentReport } from "../scoring/report.ts";
import { signalsIn } from "../scoring/summary.ts";
import type { Handling } from "./clients/inputs.ts";
import type { ConfiguredServer } from "./clients/read.ts";
import { maskedUrl, withoutCredentials } from "./clients/secrets.ts";
import type { Use } from "./clients/use.ts";
import type { Examined, ExaminedServer } from "./judge.ts";
import { definitionsOf, type LockedComponent } from "./lock.ts";
import type { NotScored, Role, Violation } from "./report.ts";
import { type Origin, originFinder } from "./sources.ts";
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
  /** Whether every listing that named it is deleted, or names it no more. */
  isDelisted(id: string): boolean | Promise<boolean>;
}

export interface Circumstances extends Origin, Pick<Handling, "unprintable"> {}

export type Finder = (declaration: Declaration, circumstances: Circumstances) => Promise<Found>;

export function examineServers(servers: ConfiguredServer[], find: Finder): Promise<ExaminedServer[]> {
  const originOf = originFinder();
  return Promise.all(
    servers.map(async ({ uses, folder, ...place }) => ({
      ...place,
      components: await Promise.all(
        uses.map((use) => examine(use, find, (declaration) => originOf(declaration, folder))),
      ),
    })),
  );
}

async function examine(
  use: Use,
  find: Finder,
  originOf: (declaration: Declaration) => Promise<Origin>,
): Promise<Examined> {
  if ("unidentified" in use) return { id: null, kind: null, role: use.role, notScored: { reason: use.unidentified } };
  const { role, declaration, handling: { unprintable = [], standIns = [], selectors = [] } = {} } = use;
  const { kind, version: requested } = declaration;
  const origin = await originOf(declaration);
  const found: Found = origin.isUnread
    ? { notScored: { reason: "configured-registry" } }
    : await find(declaration, { ...origin, unprintable });
  const { report, capture, notScored, known = [], listedAs } = found;

  const plain = kind === "remote" ? withoutCredentials(declaration.id) : declaration.id;
  const id = kind === "remote" ? (listedAs ? withoutCredentials(listedAs) : maskedUrl(declaration.id)) : plain;
  const subject = { id, kind, role, requested, aliases: [plain] };
  if (notScored || !report) return { ...subject, notScored, known };

  // A directory runs a package as its listing says, and never as this entry does.
  const settings = listedAs ? selectors : selectors.filter((name) => standIns.includes(name));
  if (settings.length > 0) known.push({ rule: "inconclusive", signal: "schema.no-injection", settings });

  const address = kind === "remote" ? hash("sha256", plain).slice(0, 32) : undefined;
  const state = lockableState(role, report, capture);
  return {
    ...subject,
    known,
    standIns: listedAs || standIns.length === 0 ? undefined : standIns,
    report: { ...report, id },
    current: state && { id, address, ...state },
  };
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

export async function findInDirectory(wanted: Declaration, origin: Origin, reports: Reports): Promise<Found> {
  // Other parameters can select other tools, so only those that carry a key are dropped.
  const plain = wanted.kind === "remote" ? withoutCredentials(wanted.id) : wanted.id;
  const report =
    (await reports.component(plain)) ?? (plain === wanted.id ? undefined : await reports.component(wanted.id));
  if (!report) return { notScored: { reason: "not-listed" } };
  const isSameCode = origin.isPrivate
    ? isOfPrivate(report, wanted)
    : !origin.isProjects && !isOfPrivate(report, wanted);
  if (!isSameCode) return { notScored: { reason: "configured-registry" } };

  const { id: listedAs, release } = report;
  const known: Violation[] = report.liveness === "dead" ? [{ rule: "dead" }] : [];
  if (await reports.isDelisted(listedAs)) known.push({ rule: "delisted" });
  // Where no release could be read, the findings are about the version that a listing names, which may be any.
  if (wanted.kind !== "remote" && !(release && isReleaseInUse(wanted, release))) {
    const finding = report.notes.find((note) => note.id === "note.latest-critical");
    if (finding && runsVersionWhenLatest(wanted, finding.details.version)) {
      known.push({ rule: "warning.latest-critical", finding });
    }
    return { listedAs, known, notScored: { reason: "other-version", scoredVersion: release?.version } };
  }
  const notScored = whyNoVerdict(report);
  return notScored ? { listedAs, known, notScored } : { listedAs, known, report, capture: reports.capture?.(listedAs) };
}

/** Whether the directory, too, read the package from a private registry. */
function isOfPrivate(report: ComponentReport, { identifier }: Declaration): boolean {
  return signalsIn(report).some(
    ({ finding }) => finding.id === "unverified.private-package" && finding.details.packages.includes(identifier),
  );
}
