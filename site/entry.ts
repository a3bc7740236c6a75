import type { AlertId } from "../scoring/alerts.ts";
import type { Access } from "../scoring/evidence.ts";
import type { Power } from "../scoring/powers.ts";
import type { Band, ComponentReport, ListedComponent, Liveness, ServerReport } from "../scoring/report.ts";
import { bestOf, deprecationMessage, isOnLeaderboard, leadsWithCoverage } from "../scoring/summary.ts";
import { visibleLine } from "../scoring/visible-text.ts";
import type { Topic } from "./search/topics.ts";

const MAX_NAME = 200;
const MAX_TITLE = 80;
const MAX_DESCRIPTION = 160;
const MAX_TOOL_NAME = 64;

/** One server in the compact index: enough to find, filter and draw it. Its text is already visible. */
export interface Entry {
  name: string;
  slug: string;
  title?: string;
  description: string;
  score: number | null;
  band: Band | null;
  /** Present when too little was checked for the score to stand alone. */
  couldReach?: number;
  liveness: Liveness;
  warnings: AlertId[];
  /** The day of the oldest of them. */
  warnedSince?: string;
  /** The ids of its components, best first. */
  components: string[];
  kinds: ComponentReport["kind"][];
  access?: Access[];
  /** Those of any of its components. Absent when they are not known. */
  powers?: Power[];
  claimed?: true;
  deprecated?: true;
  /** What the publisher said in deprecating one of its packages. */
  deprecation?: string;
  /** It may appear on the leaderboard. */
  ranked?: true;
  tokens?: number;
  /** The points that it earned of the shared core, and how many were checked. */
  core?: [earned: number, checked: number];
  /** The last day on which its score or its tools changed. */
  changed?: string;
  /** How many tools its best component has. */
  toolCount?: number;
  /** Read from its name and description. */
  topics?: Topic[];
  /** The names of the tools of all its components. */
  tools?: string[];
}

/** The whole of it, as api/index.json. Dead servers are left out. */
export interface Index {
  date?: string;
  rubric: number;
  servers: Entry[];
}

export function entryOf(server: ServerReport): Entry {
  const { components } = server;
  const best = bestOf(server);
  const days = components.flatMap(({ history, changes }) => [...history, ...changes].map(({ date }) => date));
  return {
    name: visibleLine(server.name, MAX_NAME),
    slug: server.slug,
    title: visibleLine(server.title ?? "", MAX_TITLE) || undefined,
    description: visibleLine(server.description, MAX_DESCRIPTION),
    score: server.score,
    band: server.band,
    couldReach: best && server.liveness !== "dead" && leadsWithCoverage(best) ? best.attainable : undefined,
    liveness: server.liveness,
    warnings: server.warnings,
    warnedSince: components.flatMap(({ warnedSince = {} }) => Object.values(warnedSince)).sort()[0],
    components: components.map(({ id }) => visibleLine(id, MAX_NAME)),
    kinds: distinct(components.map(({ kind }) => kind)) ?? [],
    access: distinct(components.flatMap(({ access }) => access ?? [])),
    powers: server.powers,
    claimed: components.some(({ claim }) => claim) || undefined,
    deprecated: server.status === "deprecated" || undefined,
    deprecation: deprecationMessage(components),
    ranked: isOnLeaderboard(server) || undefined,
    tokens: best?.tokens,
    toolCount: best?.tools.length || undefined,
    changed: days.sort().at(-1),
    tools: distinct(components.flatMap(({ tools }) => tools.map(({ name }) => visibleLine(name, MAX_TOOL_NAME)))),
  };
}

/** What the entry would be if the server had only this component. */
export function componentEntry(server: ServerReport, component: ListedComponent): Entry {
  const { score, band, liveness, warnings, powers } = component;
  return entryOf({
    ...server,
    score,
    band,
    liveness,
    warnings,
    powers,
    components: [{ ...component, owner: undefined }],
  });
}

function distinct<Item>(items: Item[]): Item[] | undefined {
  return items.length > 0 ? [...new Set(items)] : undefined;
}
