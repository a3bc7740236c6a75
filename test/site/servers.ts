// Scored servers for the site's tests: one of each state that a page can be in.

import { slugOf } from "../../crawler/store/paths.ts";
import { addDays } from "../../scoring/days.ts";
import { CAPTURE_SIGNALS, finding, sameFinding, signalsOf } from "../../scoring/findings/index.ts";
import { scoreServer } from "../../scoring/headline.ts";
import { score } from "../../scoring/score.ts";
import { rubric } from "../support/rubric.ts";
import { advisory, flawlessPackageFindings, flawlessRemoteFindings } from "../world/findings.ts";

const TODAY = "2027-01-02";
const HOSTILE = `"'><img src=x onerror=alert(1)><script>alert(1)</script>]]>\u202e\u200b\uffff`;

const daysAgo = (days) => addDays(TODAY, -days);
const outage = (length) => ({ cause: "refused", days: Array.from({ length }, (_, day) => daysAgo(length - 1 - day)) });
const tools = (...names) => names.map((name) => ({ name, tokens: 120, effect: "read-only" }));
const move = (days, score, cause, signals) => ({ date: daysAgo(days), score, rubric: rubric.version, cause, signals });

export function remote(url, { findings = {}, declared = {}, ...evidence } = {}) {
  return {
    declaration: { id: url, kind: "remote", identifier: url, transport: "streamable-http", ...declared },
    evidence: {
      id: url,
      kind: "remote",
      access: "oauth",
      tools: tools("get_item"),
      history: [],
      ...evidence,
      findings: { ...flawlessRemoteFindings(daysAgo(90)), ...findings },
    },
  };
}

export function packaged(identifier, { kind = "npm", findings = {}, declared = {}, ...evidence } = {}) {
  const id = `${kind}:${identifier}`;
  return {
    declaration: { id, kind, identifier, transport: "stdio", ...declared },
    evidence: {
      id,
      kind,
      release: { version: "1.1.0" },
      tools: tools("get_item"),
      history: [],
      ...evidence,
      findings: { ...flawlessPackageFindings(TODAY), ...findings },
    },
  };
}

export const unvisited = (declaration) => ({ declaration, evidence: { ...declaration, findings: {}, history: [] } });

export function server(name, components = [], about = {}) {
  const listing = {
    name,
    slug: slugOf(name),
    description: "A server for tests",
    status: "active",
    origin: "registry",
    ...about,
  };
  return scoreServer({ ...listing, components: components.map(({ declaration }) => declaration) }, (id) => {
    const { evidence } = components.find(({ declaration }) => declaration.id === id);
    const report = { ...score(evidence, rubric, { date: TODAY }), file: `components/00/${slugOf(name)}.yaml` };
    return { report, servers: evidence.servers };
  });
}

const flag = { rule: "override", place: HOSTILE, excerpt: HOSTILE, textHash: "0123abcd" };
const serviceOff = finding("unverified.service-off", { service: "osv" });

export const SERVERS = {
  flawless: server(
    "test.tides/tides",
    [
      remote("https://mcp.tides.test/mcp", {
        tools: tools("predict_high_water"),
        claim: { proof: "dns", since: daysAgo(9) },
      }),
    ],
    { title: "Tides", repository: { url: "https://code.test/tides" } },
  ),
  careless: server("test.notes/notes.json", [
    packaged("notes.test", {
      declared: { environment: [{ name: "API_KEY", required: true, secret: true }] },
      findings: {
        "provenance.signed-build": finding("build.absent"),
        "provenance.security-policy": finding("security-policy.absent"),
        "schema.token-budget": finding("tokens.measured", { tokens: 40_000 }),
        "supply.vulnerabilities": finding("vulnerabilities.found", {
          worst: "high",
          total: 1,
          advisories: [advisory("TEST-1", "high")],
        }),
      },
      tools: tools(...Array.from({ length: 20 }, (_, index) => `note_${index}`)),
      changes: [
        {
          date: daysAgo(3),
          from: "1.0.0",
          to: "1.1.0",
          total: 1,
          changes: [{ kind: "escalating", what: "now-destructive", tool: "note_1" }],
        },
      ],
      history: [
        move(30, 80, "evidence"),
        move(20, 81, "time"),
        move(19, 82, "time"),
        move(3, 79, "evidence", ["supply.vulnerabilities"]),
      ],
    }),
  ]),
  badSibling: server("test.pair/pair", [
    remote("https://mcp.pair.test/mcp"),
    packaged("pair.test", {
      findings: { "supply.malware": finding("malware.confirmed", { advisories: [advisory("MAL-TEST-1", "unrated")] }) },
      history: [move(30, 100, "evidence"), move(2, 0, "evidence", ["supply.malware"])],
      warnedSince: { "critical.malware": "2026-12-31" },
    }),
  ]),
  walled: server("test.wall/wall", [
    remote("https://mcp.wall.test/mcp", {
      tools: undefined,
      findings: sameFinding(
        [...CAPTURE_SIGNALS, ...signalsOf("stability", "transport")],
        finding("unverified.auth-wall"),
      ),
    }),
  ]),
  crawlGap: server("test.gap/gap", [
    packaged("gap.test", {
      findings: {
        ...sameFinding(signalsOf("supply-chain", "provenance"), serviceOff),
        "schema.instructions": finding("instructions.absent"),
      },
    }),
  ]),
  decaying: server("test.fading/fading", [remote("https://mcp.fading.test/mcp", { outage: outage(3) })]),
  dead: server("test.gone/departed", [remote("https://mcp.gone.test/mcp", { outage: outage(7) })]),
  deleted: server("test.gone/withdrawn", [packaged("withdrawn.test")], { status: "deleted" }),
  bare: server("test.bare/bare"),
  unvisited: server("test.new/new", [unvisited(remote("https://mcp.new.test/mcp").declaration)]),
  hostile: server(
    `test.hostile/${HOSTILE}`,
    [
      remote(`https://mcp.hostile.test/${HOSTILE}`, {
        declared: { headers: [{ name: HOSTILE, value: HOSTILE, required: true }] },
        tools: tools(HOSTILE),
        findings: {
          "schema.no-injection": finding("injection.flagged", {
            flags: [flag],
            total: 1,
            setAside: [{ ...flag, reason: HOSTILE }],
          }),
        },
        changes: [
          {
            date: TODAY,
            from: "1",
            to: HOSTILE,
            total: 1,
            changes: [{ kind: "additive", what: "writing-tool-added", tool: HOSTILE }],
          },
        ],
        history: [move(9, 100, "evidence"), move(0, 90, "evidence", ["schema.no-injection"])],
      }),
      packaged(HOSTILE, {
        release: { version: HOSTILE },
        findings: {
          "supply.malware": finding("malware.confirmed", {
            advisories: [{ ...advisory(HOSTILE, "critical", HOSTILE), summary: HOSTILE }],
          }),
        },
        notes: { run: [finding("note.connections-attempted", { targets: [HOSTILE] })] },
      }),
    ],
    {
      title: HOSTILE,
      description: `${HOSTILE} ${"W".repeat(300)}`,
      websiteUrl: "javascript:alert(1)",
      repository: { url: " JaVaScRiPt:alert(1)" },
    },
  ),
};

/** Near-identical servers of one publisher, all with a perfect score. */
export const crowd = (size) =>
  Array.from({ length: size }, (_, index) =>
    server(`test.crowd/item-${index}`, [remote(`https://mcp.crowd.test/${index}`)], {
      description: "Tides, tides and more tides",
    }),
  );

const HOSTILE_PARAMETER = { name: HOSTILE, type: HOSTILE, required: true, description: HOSTILE };
const outlines = ({ tools }) =>
  tools.map(({ name }) =>
    name === HOSTILE
      ? { name, description: HOSTILE, parameters: [HOSTILE_PARAMETER] }
      : { name, description: "Returns one item.", parameters: [{ name: "id", required: true, description: "Its id" }] },
  );

export const directoryOf = (servers) => ({ date: TODAY, rubric, servers: () => servers, outlines });

/** What a reader sees of some markup, on one line. */
export const textOf = (markup) =>
  String(markup)
    .replace(/(<\/\w+>)+(?=[.,:])/g, "")
    .replace(/<[^>]+>/g, " ")
    .replace(/&#(\d+);/g, (_, code) => String.fromCharCode(code))
    .replace(/\s+/g, " ");
