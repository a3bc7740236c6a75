import { compareVersions, kindOfEcosystem } from "../../scoring/kinds/index.ts";
import { startStandIn } from "./stand-in.ts";

const MAX_QUERIES = 1000;
const ECOSYSTEMS =
  /^(npm|PyPI|NuGet|Go|crates\.io|Maven|RubyGems|Packagist|Hex|Pub|Wolfi|Chainguard|(Debian|Ubuntu|Alpine|AlmaLinux|Rocky Linux)(:.+)?)$/;

/** An OSV record. `severity` is GitHub's label, such as CRITICAL; other fields, such as `withdrawn`, go in as given. */
export function vulnerability({ id, name, ecosystem = "npm", introduced = "0", fixed, severity, ...fields }) {
  const events = [{ introduced }, ...(fixed ? [{ fixed }] : [])];
  return {
    id,
    modified: "2026-01-01T00:00:00Z",
    summary: `A flaw in ${name}`,
    affected: [{ package: { ecosystem, name }, ranges: [{ type: "ECOSYSTEM", events }] }],
    ...(severity && { database_specific: { severity: severity.toUpperCase() } }),
    ...fields,
  };
}

/** A MAL- record for some `versions`, or for all. */
export function malware({ id, name, ecosystem = "npm", versions = undefined, ...fields }) {
  const listed = versions && { affected: [{ package: { ecosystem, name }, versions }] };
  return vulnerability({ id, name, ecosystem, summary: `Malicious code in ${name}`, ...listed, ...fields });
}

/** A stand-in for OSV's API. With `servesWithdrawn`, it behaves like a mirror that was built from the bulk export. */
export function startOsv() {
  const osv = {
    advisories: new Map(),
    pageSize: 1000,
    servesWithdrawn: false,
    publish(...records) {
      for (const record of records) osv.advisories.set(record.id, record);
    },
  };

  function page({ package: wanted, version, page_token: token = "0" }) {
    const matching = [...osv.advisories.values()].filter(
      (record) =>
        (osv.servesWithdrawn || !record.withdrawn) && record.affected?.some((entry) => affects(entry, wanted, version)),
    );
    const end = Number(token) + osv.pageSize;
    const vulns = matching.slice(Number(token), end).map(({ id, modified }) => ({ id, modified }));
    return { ...(vulns.length > 0 && { vulns }), ...(end < matching.length && { next_page_token: String(end) }) };
  }

  return startStandIn(osv, ({ url, body }) => {
    const record = osv.advisories.get(decodeURIComponent(url.pathname.replace("/v1/vulns/", "")));
    if (url.pathname !== "/v1/querybatch") return record && { body: record };
    const { queries } = JSON.parse(body);
    const valid = queries.every((query) => query.package.name && ECOSYSTEMS.test(query.package.ecosystem));
    if (!valid || queries.length > MAX_QUERIES) return { status: 400, body: { code: 3, message: "Invalid query." } };
    return { body: { results: queries.map(page) } };
  });
}

/** The evaluation that the OSV schema describes: walk the sorted events, switching on and off. */
function affects({ package: named, versions = [], ranges = [] }, { ecosystem, name }, version) {
  if (named?.ecosystem !== ecosystem || named.name !== name) return false;
  if (version === undefined || versions.includes(version)) return true;
  const compare = (a, b) => (a === "0" ? -1 : b === "0" ? 1 : compareVersions(kindOfEcosystem(ecosystem), a, b));
  return ranges.some(({ type, events }) => {
    if (type === "GIT") return false;
    let affected = false;
    for (const [kind, at] of events.flatMap(Object.entries).sort(([, a], [, b]) => compare(a, b))) {
      if (kind === "introduced" && compare(at, version) <= 0) affected = true;
      if (kind === "fixed" && compare(at, version) <= 0) affected = false;
      if (kind === "last_affected" && compare(at, version) < 0) affected = false;
    }
    return affected;
  });
}
