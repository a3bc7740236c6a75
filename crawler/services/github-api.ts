import { setTimeout as sleep } from "node:timers/promises";
import DataLoader from "dataloader";
import { z } from "zod";
import type { Lookup } from "../../checks/facts/lookup.ts";
import { because, type Unverified } from "../../scoring/findings/index.ts";
import { type Context, oncePerRun } from "../context.ts";
import { jsonOf } from "../net/json.ts";
import type { Reply } from "../net/types.ts";

const MAX_BATCH = 50;
const GATHER_MS = 20;
const MAX_PAUSE_MS = 30_000;
/** Batches go out unpaced until this share of the hour's budget is left. */
const PACE_BELOW = 0.9;
const FAILED = because("unverified.service-failed", { service: "github" });
const NO_TOKEN = because("unverified.no-token");

const GraphReply = z.object({
  data: z.record(z.string(), z.unknown()).nullish(),
  errors: z.array(z.object({ type: z.string().optional(), path: z.array(z.unknown()).optional() })).default([]),
});

/** The GraphQL `fields` of the repository at `path`, which is owner/name. */
export interface Selection {
  path: string;
  fields: string;
}

const unknown = (reason: Unverified): Lookup<never> => ({ status: "unknown", reason });

/** The only reader of GITHUB_TOKEN. The Network drops the header when a redirect leaves the origin. */
export const githubApi = oncePerRun(({ network }) => {
  const service = network.service("github", { baseUrl: "https://api.github.com", concurrency: 4 });
  const token = process.env.GITHUB_TOKEN?.trim();
  const headers: Record<string, string> = token ? { authorization: `Bearer ${token}` } : {};
  // A service that is off says so itself.
  return { service, headers, lacksToken: !token && service.baseUrl !== undefined };
});

/** One call of the REST API, such as /repos/OWNER/NAME/releases. */
export async function githubRest<Schema extends z.ZodType>(
  path: string,
  schema: Schema,
  context: Context,
): Promise<Lookup<z.output<Schema>>> {
  if (!/^\/\w/.test(path)) throw new Error(`the token may only be sent to GitHub, and not to ${path}`);
  const { service, headers, lacksToken } = githubApi(context);
  return lacksToken ? unknown(NO_TOKEN) : service.json(path, schema, { headers });
}

/** Reads fields of one repository. Up to 50 callers share a request, which costs one point of the hourly budget. */
export async function selectRepository<Schema extends z.ZodType>(
  selection: Selection,
  schema: Schema,
  context: Context,
): Promise<Lookup<z.output<Schema>>> {
  if (githubApi(context).lacksToken) return unknown(NO_TOKEN);
  const answer = await loader(context).load(selection);
  if (answer.status !== "found") return answer;
  const parsed = schema.safeParse(answer.value);
  return parsed.success ? { status: "found", value: parsed.data } : unknown(FAILED);
}

/** How long to let the next batch fill, so that what is left of the budget lasts until it is renewed. */
export function pauseAfter(headers: Reply["headers"], now: number): number {
  const [limit = 0, remaining = 0, reset = 0] = ["limit", "remaining", "reset"].map((name) =>
    Number(headers[`x-ratelimit-${name}`]),
  );
  // With nothing left, waiting would only stall the crawl: stored evidence stands instead.
  if (!(remaining > 0 && remaining < limit * PACE_BELOW && reset * 1000 > now)) return 0;
  return Math.min(MAX_PAUSE_MS, (reset * 1000 - now) / remaining);
}

const loader = oncePerRun((context) => {
  const { service, headers } = githubApi(context);
  let ready: Promise<unknown> = Promise.resolve();
  let nextAt = 0;
  let refusal: { reason: Unverified; until: number } | undefined;

  async function ask(batch: readonly Selection[], mayHalve: boolean): Promise<Lookup<unknown>[]> {
    const failAll = (reason: Unverified) => batch.map(() => unknown(reason));
    if (refusal && Date.now() < refusal.until) return failAll(refusal.reason);
    const reply = await service.request("/graphql", {
      method: "POST",
      headers: { ...headers, "content-type": "application/json" },
      body: JSON.stringify({ query: queryOf(batch) }),
    });
    if (reply.status !== "found") {
      // GitHub answers 502 or 504 to a query that takes over ten seconds.
      if (!mayHalve || batch.length === 1) return failAll(reply.status === "unknown" ? reply.reason : FAILED);
      const middle = Math.ceil(batch.length / 2);
      return (await Promise.all([ask(batch.slice(0, middle), false), ask(batch.slice(middle), false)])).flat();
    }
    nextAt = Date.now() + pauseAfter(reply.value.headers, Date.now());
    refusal = refusalIn(reply.value);
    const body = jsonOf(reply.value, GraphReply);
    return body ? batch.map((_, index) => answerFor(`r${index}`, body)) : failAll(refusal?.reason ?? FAILED);
  }

  return new DataLoader<Selection, Lookup<unknown>, string>(
    (batch) => {
      const answers = ask(batch, true);
      ready = answers;
      return answers;
    },
    {
      maxBatchSize: MAX_BATCH,
      cacheKeyFn: ({ path, fields }) => `${path.toLowerCase()} ${fields}`,
      batchScheduleFn: (send) =>
        void Promise.allSettled([ready])
          .then(() => sleep(Math.max(GATHER_MS, nextAt - Date.now())))
          .then(send),
    },
  );
});

/** GitHub bans clients that keep asking after it has said to stop. */
function refusalIn({ status, headers }: Reply): { reason: Unverified; until: number } | undefined {
  if (status === 401) return { reason: NO_TOKEN, until: Number.POSITIVE_INFINITY };
  if (headers["x-ratelimit-remaining"] === "0") {
    return { reason: FAILED, until: Number(headers["x-ratelimit-reset"]) * 1000 };
  }
  if (status !== 403) return undefined;
  return { reason: FAILED, until: Date.now() + 1000 * (Number(headers["retry-after"]) || 60) };
}

function queryOf(batch: readonly Selection[]): string {
  const aliased = batch.map(({ path, fields }, index) => {
    const [owner, name] = path.split("/").map((part) => JSON.stringify(part));
    return `r${index}: repository(owner: ${owner}, name: ${name}) { ${fields} }`;
  });
  return `query {\n${aliased.join("\n")}\n}`;
}

/** Only NOT_FOUND means missing. A null for any other reason, such as a rate limit or an IP allow list, is unknown. */
function answerFor(alias: string, { data, errors }: z.output<typeof GraphReply>): Lookup<unknown> {
  const error = errors.find(({ path }) => path?.[0] === alias);
  if (error) return error.type === "NOT_FOUND" && error.path?.length === 1 ? { status: "gone" } : unknown(FAILED);
  return data?.[alias] ? { status: "found", value: data[alias] } : unknown(FAILED);
}
