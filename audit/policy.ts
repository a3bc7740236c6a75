import { z } from "zod";
import { AlertId } from "../scoring/alerts.ts";
import { Score } from "../scoring/evidence.ts";
import { DEFINITIONS, SignalId } from "../scoring/findings/index.ts";
import { componentIdOf, isEndpoint } from "../scoring/identity.ts";
import { POWER_IDS, POWERS } from "../scoring/powers.ts";
import { ENTRY_RULE_IDS } from "./entry/rules.ts";

const DEFAULT_MAX_AGE_DAYS = 7;
const ADVISORY_ID = /^[A-Z]+-[\w-]+$/;

/** What a component can fall foul of. A signal's id stands for the requirement that it pass. */
export const Rule = z.enum([
  ...AlertId.options,
  ...SignalId.options,
  "not-scored",
  "inconclusive",
  "dead",
  "delisted",
  "stale",
  "min-score",
  "lock.missing",
  "lock.unverified",
  "lock.changed",
  "lock.no-launch",
  "denied",
  "not-allowed",
  "denied-power",
  "unpinned",
  "too-new",
  ...ENTRY_RULE_IDS,
]);
export type Rule = z.infer<typeof Rule>;

/** These are shown, and fail a server only under `failOn`. */
export const WARNING_RULES = [
  "config.auto-approve-some",
  "config.broad-access",
  "config.host-network",
  "config.plaintext-secret",
  "config.env-file",
  "client.exfiltration",
  "client.shared-tool-name",
  "lock.no-launch",
] as const satisfies Rule[];

/** A star can stand where a URL parser allows none, as for a port. */
const spelledAsOrigin = (origin: string) =>
  origin
    .toLowerCase()
    .replace(/^(https:.*):443$|^(http:.*):80$/, "$1$2")
    .replace(/\.(?=(:[\d*]+)?$)/, "");

/** Spelled as ids are, so that `pypi:Tide_Tables` and `oci:mcp/github` match. */
const ComponentGlob = z.string("must be text; quote one that starts with a star").transform((written, context) => {
  const glob = written.trim();
  if (isEndpoint(glob) && glob.includes("*")) return glob.replace(/^\w+:\/\/[^/]*/, spelledAsOrigin);
  // Spelling an image's name would put a registry before the star.
  if (/^((?!pypi:|nuget:)\w+:)?\*/.test(glob)) return glob;
  const hasVersion = !isEndpoint(glob) && /^\w+:.+(@[^/]*|==.*)$|^oci:.*:[^/]*$/.test(glob);
  const id = hasVersion ? undefined : componentIdOf(glob);
  if (!id) context.addIssue("must be a URL or KIND:NAME, such as npm:@example/*, with no version");
  return id ?? z.NEVER;
});

const Name = z.union([z.string().min(1), z.number().transform(String)], "must be a name");

export const Waiver = z
  .strictObject({
    server: Name.optional().describe("Its name in the client's configuration."),
    component: z.string().optional(),
    finding: z
      .string()
      .refine(
        (id) => Rule.safeParse(id).success || id in DEFINITIONS || id in POWERS || ADVISORY_ID.test(id),
        "must be a rule such as not-scored, or the id of a signal, a finding, a power or an advisory",
      )
      .refine((id) => id !== "lock.changed", "a change is approved with --update-lock, and cannot be waived"),
    reason: z.string().trim().min(1, "must say why"),
    expires: z.iso.date("must be a date such as 2027-06-30").describe("The last day on which it holds."),
  })
  .refine(({ server, component }) => server ?? component, "must name a server, a component or both");
export type Waiver = z.infer<typeof Waiver>;

/** A list that is absent, or has every line commented out, is empty. */
const list = <Item extends z.ZodType>(item: Item) =>
  z.preprocess((value) => value ?? [], z.array(item, "must be a list"));

/** Whatever it holds, the default rules apply too. */
export const Policy = z.strictObject(
  {
    allow: list(ComponentGlob).optional(),
    deny: list(ComponentGlob),
    denyPowers: list(z.enum(POWER_IDS)),
    requirePinned: z.boolean().optional(),
    minReleaseAgeDays: z.number().nonnegative().optional(),
    failOn: list(z.enum(WARNING_RULES)),
    minScore: Score.optional(),
    require: list(SignalId),
    maxAgeDays: z.int().nonnegative().default(DEFAULT_MAX_AGE_DAYS),
    waivers: list(Waiver),
  },
  // An empty file is refused, because a policy that was lost must not read as a lenient one.
  "must hold at least one of allow, deny, denyPowers, requirePinned, minReleaseAgeDays, failOn, minScore, require, maxAgeDays and waivers",
);
export type Policy = z.infer<typeof Policy>;
