import { parseRepository } from "../../../checks/facts/repository.ts";
import type { RepositoryLink } from "../../../scoring/listing.ts";
import type { ReleaseInfo } from "./api.ts";

/** The trove classifiers that name one licence, by a distinctive part of their text. */
const CLASSIFIED: [string, string][] = [
  ["MIT License", "MIT"],
  ["(MIT-0)", "MIT-0"],
  ["Apache Software License", "Apache-2.0"],
  ["(ISCL)", "ISC"],
  ["(MPL 2.0)", "MPL-2.0"],
  ["(Unlicense)", "Unlicense"],
  ["(EPL-2.0)", "EPL-2.0"],
  ["(EUPL 1.2)", "EUPL-1.2"],
  ["(GPLv2)", "GPL-2.0-only"],
  ["(GPLv2+)", "GPL-2.0-or-later"],
  ["(GPLv3)", "GPL-3.0-only"],
  ["(GPLv3+)", "GPL-3.0-or-later"],
  ["(LGPLv3)", "LGPL-3.0-only"],
  ["(LGPLv3+)", "LGPL-3.0-or-later"],
  ["(AGPLv3+)", "AGPL-3.0-or-later"],
  ["Affero General Public License v3", "AGPL-3.0-only"],
];
const MAX_LICENSE_NAME = 100;

/** The old `license` field often holds the whole text, in which case a classifier says more than its first line. */
export function licenseOf(info: ReleaseInfo): string | undefined {
  const text = info.license?.trim().replace(/^UNKNOWN$/, "") ?? "";
  const [firstLine = ""] = text.split(/\r?\n/);
  const classified = (info.classifiers ?? [])
    .filter((classifier) => classifier.startsWith("License :: OSI Approved"))
    .flatMap((classifier) => CLASSIFIED.find(([part]) => classifier.includes(part))?.[1] ?? []);
  const name = text === firstLine && text.length <= MAX_LICENSE_NAME ? text : "";
  return (
    info.license_expression || name || classified.join(" OR ") || firstLine.slice(0, MAX_LICENSE_NAME) || undefined
  );
}

/** A link labelled as the source, or else a home page or issue tracker that is on a forge. */
export function repositoryOf({ project_urls, home_page }: ReleaseInfo): RepositoryLink | undefined {
  const links = [...Object.entries(project_urls ?? {}), ["homepage", home_page] as const];
  const labelled = (label: RegExp) => links.flatMap(([name, url]) => (url && label.test(name) ? [{ url }] : []));
  const isOnForge = (link: RepositoryLink) => parseRepository(link)?.forge !== undefined;
  return (
    labelled(/^(source|source.?code|repo|repository|code|github|gitlab)$/i)[0] ??
    labelled(/^home/i).find(isOnForge) ??
    labelled(/issue|bug|track/i).find(isOnForge)
  );
}
