import { isBotWall } from "../../checks/facts/http.ts";
import type { Lookup } from "../../checks/facts/lookup.ts";
import { because, type Unverified } from "../../scoring/findings/index.ts";
import type { Context } from "../context.ts";
import { txtRecords } from "../services/dns.ts";
import { type ClaimFile, tokenOf } from "./claim-file.ts";

export const PROOF_FILE = ".well-known/mcp-trust-claim.txt";
const MAX_PROOF_BYTES = 65_536;
const GONE = { status: "gone" } as const;

export const proofUrl = (id: string) => new URL(`/${PROOF_FILE}`, id).href;
export const proofRecord = (id: string) => `_mcp-trust.${new URL(id).hostname}`;

/** Only a definite answer makes a token absent. Trouble, whoever's it is, makes it unknown. */
export type Proof = { status: "published" | "absent" } | { status: "unknown"; reason: Unverified };

/** `repository` is the one that a package declares, or why that is not known. It is undefined if there is none. */
export async function checkProof(claim: ClaimFile, context: Context, repository?: string | Unverified): Promise<Proof> {
  const lines = await publishedLines(claim, context, repository);
  if (lines.status === "unknown") return lines;
  const token = tokenOf(claim);
  const isPublished = lines.status === "found" && lines.value.some((line) => line.trim() === token);
  return { status: isPublished ? "published" : "absent" };
}

async function publishedLines(
  { component, proof }: ClaimFile,
  context: Context,
  repository: string | Unverified | undefined,
): Promise<Lookup<string[]>> {
  if (proof === "dns") return txtRecords(proofRecord(component), context);
  if (proof === "well-known") return wellKnownLines(component, context);
  if (typeof repository !== "string") return repository ? { status: "unknown", reason: repository } : GONE;
  const { readRepositoryFile } = await import("../services/repository.ts");
  const file = await readRepositoryFile({ url: repository }, PROOF_FILE, context);
  return file.status === "found" ? { status: "found", value: file.value.split("\n") } : file;
}

async function wellKnownLines(id: string, { network }: Context): Promise<Lookup<string[]>> {
  // A redirect or a catch-all page can lead to text that a host's visitors wrote, so neither proves control of it.
  const reply = await network.listed.request(proofUrl(id), { maxBytes: MAX_PROOF_BYTES, followRedirects: false });
  if (reply.status === "unknown" && reply.reason.id === "unverified.over-limit") return GONE;
  if (reply.status !== "found") return reply;

  const { status, headers, body } = reply.value;
  const text = body.toString();
  if (isBotWall(headers, text)) return { status: "unknown", reason: because("unverified.bot-wall") };
  if (status !== 200 || /html/i.test(`${headers["content-type"]}`)) return GONE;
  return { status: "found", value: text.split("\n") };
}
