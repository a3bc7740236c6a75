import { AlertId } from "./alerts.ts";
import { finding } from "./findings/index.ts";
import type { Listing } from "./listing.ts";
import { foreignOwner, isTied } from "./ownership.ts";
import { powersAmong } from "./powers.ts";
import { type ComponentReport, type ListedComponent, Liveness, type ServerReport } from "./report.ts";
import { bestOf } from "./summary.ts";

/**
 * A server's report, from its listing and the reports of the components that it names. `respelledBy` are the servers that
 * list the same endpoint under another spelling.
 */
export function scoreServer(
  listing: Listing,
  componentOf: (id: string) => { report: ComponentReport; servers?: string[]; respelledBy?: string[] },
  slugOf?: (serverName: string) => string,
): ServerReport {
  const components = listing.components
    .map((declaration): ListedComponent => {
      const { report, servers = [], respelledBy = [] } = componentOf(declaration.id);
      const otherListings = servers.filter((name) => name !== listing.name).length;
      const name = foreignOwner(listing.name, report, [...servers, ...respelledBy]);
      const owner = name === undefined ? undefined : { name, slug: slugOf?.(name) };
      return { ...report, declaration, tied: isTied(listing.name, report), owner, otherListings };
    })
    .map((component) => (listing.passesFor ? asLookAlike(component, listing.passesFor) : component))
    .sort(bestFirst)
    .map((component) =>
      listing.status === "deleted" && component.otherListings === 0 ? abandoned(component, listing) : component,
    );
  const warnings = AlertId.options.filter(
    (alert) =>
      (alert === "warning.look-alike" && listing.passesFor) ||
      components.some((component) => component.warnings.includes(alert)),
  );

  const best = bestOf({ components });
  const headline =
    listing.status === "deleted"
      ? ({ score: best ? 0 : null, band: best ? "low" : null, liveness: "dead" } as const)
      : { score: best?.score ?? null, band: best?.band ?? null, liveness: components[0]?.liveness ?? "live" };
  const { components: _declarations, ...about } = listing;
  return { ...about, ...headline, warnings, powers: best && powersAmong(components), components };
}

/** Anyone can list anything, so the warning is the listing's. It shows on a component only as this listing gives it. */
export function asLookAlike<Report extends ComponentReport>(component: Report, original: string): Report {
  const { warnings, notes } = component;
  if (warnings.includes("warning.look-alike")) return component;
  const note = finding("note.look-alike", { original, copies: "repository" });
  return { ...component, warnings: [...warnings, "warning.look-alike"], notes: [...notes, note] };
}

/** A component that only a deleted listing names ends with that listing. Its caps and warnings can still come and go. */
export function abandoned<Report extends ComponentReport>(component: Report, { statusSince: date }: Listing): Report {
  const { rubric } = component;
  const history = component.history.filter((move) => !date || move.date <= date);
  const ending = date && history.length > 0 ? [{ date, score: 0, rubric, cause: "deleted" } as const] : [];
  return { ...component, score: 0, attainable: 0, band: "low", liveness: "dead", history: [...history, ...ending] };
}

// The dead score 0 and lose every tie, so a dead component leads only when all are dead.
function bestFirst(a: ListedComponent, b: ListedComponent): number {
  return (
    Number(!!a.owner) - Number(!!b.owner) ||
    b.score - a.score ||
    Liveness.options.indexOf(a.liveness) - Liveness.options.indexOf(b.liveness) ||
    Number(b.tied) - Number(a.tied) ||
    b.verified - a.verified ||
    (a.id < b.id ? -1 : 1)
  );
}
