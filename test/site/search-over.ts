import { PACKAGE_ROOT } from "../../cli/package-root.ts";
import { readerOf } from "../../site/search/files.ts";
import { guideIndex } from "../../site/search/guide-index.ts";
import { recordOf } from "../../site/search/record.ts";
import { search } from "../../site/search/search.ts";
import { serverIndex } from "../../site/search/server-index.ts";
import { rubric } from "../support/rubric.ts";

export const guides = readerOf(guideIndex(PACKAGE_ROOT));

/** The real search, over an index of these reports that has been through JSON as a published one has. */
export function searchOver(reports) {
  const files = JSON.parse(JSON.stringify([...serverIndex(reports.map((report) => recordOf(report, rubric)))]));
  const indexes = { servers: readerOf(files), guides, loadPasted: () => import("../../site/search/pasted.ts") };
  const ask = (query) => search(indexes, query);
  const matches = async (query) => (await ask(query)).servers.matches(0, Number.POSITIVE_INFINITY);
  return { ask, matches, names: async (query) => (await matches(query)).map(({ entry }) => entry.name) };
}
