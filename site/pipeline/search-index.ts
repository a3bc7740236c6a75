import { createHash } from "node:crypto";
import { globSync, readFileSync, rmSync } from "node:fs";
import { dirname, join } from "node:path";
import { setImmediate } from "node:timers/promises";
import { gzipSync } from "node:zlib";
import PQueue from "p-queue";
import * as pagefind from "pagefind";
import { FULL_TEXT_INDEX, publishedPath } from "../search/files.ts";
import { guideIndex } from "../search/guide-index.ts";
import type { SearchRecord } from "../search/record.ts";
import { serverIndex } from "../search/server-index.ts";
import type { Write } from "./output-folder.ts";

const PAGES = ["{guides,changelog}/*/index.html", "{scoring,owners,api}/index.html"];

/** Resolves to the folder. That is named after what it holds, so that an open page never mixes two builds' files. */
export async function writeSearchIndex(records: SearchRecord[], packageRoot: string, write: Write): Promise<string> {
  const packed: [index: "servers" | "guides", path: string, bytes: Buffer][] = [];
  const digest = createHash("sha256");
  for (const [index, files] of [
    ["servers", serverIndex(records)],
    ["guides", guideIndex(packageRoot)],
  ] as const) {
    for (const [path, value] of files) {
      // A copy, because zlib's result is a slice of a much larger buffer.
      const bytes = Buffer.from(gzipSync(JSON.stringify(value)));
      digest.update(bytes);
      packed.push([index, path, bytes]);
      // Lets an interrupt be heard.
      await setImmediate();
    }
  }
  const folder = `search/${digest.digest("hex").slice(0, 10)}/`;
  for (const [index, path, bytes] of packed) write(publishedPath(folder, index, path), bytes);
  return folder;
}

// A process has one Pagefind, so builds that share a process take turns.
const turns = new PQueue({ concurrency: 1 });

/** The full text of the guides and other prose, code included. */
export async function indexPages(folder: string): Promise<void> {
  const outputPath = join(folder, FULL_TEXT_INDEX);
  await turns.add(async () => {
    try {
      const index = succeeded(await pagefind.createIndex({})).index as pagefind.PagefindIndex;
      for (const path of globSync(PAGES, { cwd: folder }).sort()) {
        const url = `${dirname(path).replaceAll("\\", "/")}/`;
        succeeded(await index.addHTMLFile({ url, content: readFileSync(join(folder, path), "utf8") }));
      }
      succeeded(await index.writeFiles({ outputPath }));
    } finally {
      await pagefind.close();
    }
  });
  // The site has a search dialog of its own.
  for (const file of globSync("pagefind*-{ui,highlight}.*", { cwd: outputPath })) rmSync(join(outputPath, file));
}

function succeeded<Response extends { errors: string[] }>(response: Response): Response {
  if (response.errors.length > 0) throw new Error(`Pagefind could not index the site: ${response.errors.join("; ")}`);
  return response;
}
