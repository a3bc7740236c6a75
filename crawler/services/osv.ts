import { setTimeout as sleep } from "node:timers/promises";
import DataLoader from "dataloader";
import { z } from "zod";
import { type OsvAnswer, type OsvQuery, OsvRecord } from "../../checks/facts/osv-record.ts";
import { because, type Unverified } from "../../scoring/findings/index.ts";
import { visibleLine } from "../../scoring/visible-text.ts";
import { type Context, oncePerRun } from "../context.ts";
import { jsonOf } from "../net/json.ts";
import type { Service } from "../net/types.ts";
import { MEGABYTE } from "../read-input.ts";

const MAX_BATCH = 1000;
const MAX_PAGES = 20;
const MAX_REPLY_BYTES = 32 * MEGABYTE;
const GATHER_MS = 20;

const Page = z.object({
  vulns: z.array(z.object({ id: z.string(), modified: z.string() })).default([]),
  next_page_token: z.string().optional(),
});
const BatchReply = z.object({ results: z.array(Page) });

interface Asking {
  query: OsvQuery;
  answer: OsvAnswer;
  pageToken?: string;
}

/** The advisories that match one package. Callers share batches, and each query and record is fetched once a run. */
export function advisoriesFor(query: OsvQuery, context: Context): Promise<OsvAnswer> {
  return client(context).load(query);
}

const client = oncePerRun((context) => {
  const service = context.network.service("osv", { baseUrl: "https://api.osv.dev", concurrency: 16 });
  const records = new Map<string, Promise<OsvRecord | undefined>>();
  let inFlight: Promise<unknown> = Promise.resolve();

  async function withRecords({ answer }: Asking): Promise<OsvAnswer> {
    const reading = answer.matches.map(async (match) => {
      if (!records.has(match.id)) records.set(match.id, readRecord(match.id, service));
      return { ...match, record: await records.get(match.id) };
    });
    return { ...answer, matches: await Promise.all(reading) };
  }

  return new DataLoader<OsvQuery, OsvAnswer, string>(
    async (queries) => {
      const batch = queries.map((query): Asking => ({ query, answer: { matches: [] } }));
      inFlight = ask(batch, service);
      await inFlight;
      return Promise.all(batch.map(withRecords));
    },
    {
      maxBatchSize: MAX_BATCH,
      cacheKeyFn: ({ ecosystem, name, version = "" }) => `${ecosystem}\n${name}\n${version}`,
      // The next batch fills while this one is out, so a busy crawl sends few and a lone check hardly waits.
      batchScheduleFn: (send) => void Promise.allSettled([inFlight, sleep(GATHER_MS)]).then(send),
    },
  );
});

/** Fills in the answer of each item, following its pages. */
async function ask(batch: Asking[], service: Service, page = 1): Promise<void> {
  const fail = (reason: Unverified) => {
    for (const { answer } of batch) answer.trouble = reason;
  };
  if (page > MAX_PAGES) return fail(because("unverified.over-limit", { limit: `${MAX_PAGES} pages of advisories` }));

  const queries = batch.map(({ query: { ecosystem, name, version }, pageToken }) => ({
    package: { ecosystem, name },
    version,
    page_token: pageToken,
  }));
  const reply = await service.request("/v1/querybatch", {
    method: "POST",
    headers: { "content-type": "application/json" },
    body: JSON.stringify({ queries }),
    maxBytes: MAX_REPLY_BYTES,
    timeoutMs: 90_000,
  });
  if (reply.status === "unknown") return fail(reply.reason);
  if (reply.status === "found" && reply.value.status === 400) return isolateRefused(batch, service, page);

  const results = reply.status === "found" ? jsonOf(reply.value, BatchReply)?.results : undefined;
  if (results?.length !== batch.length) return fail(because("unverified.service-failed", { service: "osv" }));

  for (const [index, item] of batch.entries()) {
    item.answer.matches.push(...(results[index]?.vulns ?? []));
    item.pageToken = results[index]?.next_page_token;
  }
  const unfinished = batch.filter((item) => item.pageToken);
  if (unfinished.length > 0) await ask(unfinished, service, page + 1);
}

/** One invalid query fails its whole batch, so the halves are asked until it stands alone. */
async function isolateRefused(batch: Asking[], service: Service, page: number): Promise<void> {
  const [only] = batch;
  if (only && batch.length === 1) {
    only.answer.trouble = because("unverified.advisory-query-refused", { package: visibleLine(only.query.name, 200) });
    return;
  }
  const middle = Math.ceil(batch.length / 2);
  await Promise.all([batch.slice(0, middle), batch.slice(middle)].map((half) => ask(half, service, page)));
}

async function readRecord(id: string, service: Service): Promise<OsvRecord | undefined> {
  const read = await service.json(`/v1/vulns/${encodeURIComponent(id)}`, OsvRecord, { maxBytes: MAX_REPLY_BYTES });
  return read.status === "found" && read.value.id === id ? read.value : undefined;
}
