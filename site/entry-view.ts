// How an entry is named and drawn. It stands apart from how one is made, so that a list need not load the scorer.
import type { Band } from "../scoring/report.ts";
import { drawnBand } from "../scoring/wording.ts";
import type { Entry } from "./entry.ts";

export const publisherOf = ({ name }: Pick<Entry, "name">) => name.split("/", 1)[0] as string;

const GENERIC = /^(mcp|server|mcp[-_]?server|api|www)$/i;

/** Its title, or the part of its name after the publisher. Where that is only "mcp", the publisher goes first. */
export function displayName({ name, title }: Pick<Entry, "name" | "title">): string {
  const own = name.slice(name.indexOf("/") + 1) || name;
  if (title || !GENERIC.test(own)) return title ?? own;
  const label = publisherOf({ name })
    .split(".")
    .findLast((part) => !GENERIC.test(part));
  return label ? `${label} ${own}` : name;
}

/** A band is a verdict, so a server of which too little was checked stands apart from all three. */
export type Standing = Band | "partly" | "unscored";
type Scored = Pick<Entry, "band" | "couldReach" | "warnings" | "liveness">;

export const standingOf = ({ band, couldReach }: Scored): Standing =>
  couldReach === undefined ? (band ?? "unscored") : "partly";

/** The colour that a score is drawn in, on every page and badge. */
export function toneOf(scored: Scored): Standing {
  const { band, warnings, liveness } = scored;
  if (!band || (standingOf(scored) === "partly" && liveness !== "degraded")) return standingOf(scored);
  return drawnBand({ band, warnings, liveness });
}
