import { finding, type Unverified } from "../../scoring/findings/index.ts";
import { type Advisory, Severity } from "../../scoring/findings/supply-chain.ts";
import { visibleLine } from "../../scoring/visible-text.ts";
import { byPath, type OsvAnswer, type OsvAnswers, type OsvMatch, type QueryNode } from "../facts/osv-record.ts";
import { compareText } from "../facts/served.ts";
import { coversEveryVersion, fixFor } from "./fix.ts";
import { severityOf } from "./severity.ts";

const MAX_ALIASES = 8;
const MAX_TEXT = 200;
const MAX_PATH = 16;

type AskedNode = QueryNode & OsvAnswer;

/** What matches a tree, worst first. A `doubt` is the reason why there may be more. */
export interface Matched {
  advisories: Advisory[];
  doubt?: Unverified;
}

const isMalware = ({ id }: { id: string }) => id.startsWith("MAL-");

type Matches = Record<"malware" | "flaws", Matched>;

/** Several checks read the same answers, and rating an advisory is costly. */
const known = new WeakMap<OsvAnswers, Matches>();

/** Splits OSV's answers into malware and vulnerabilities, one entry for each flaw in each affected package. */
export function matchesIn(advisories: OsvAnswers): Matches {
  const { answers, incomplete } = advisories;
  const matches =
    known.get(advisories) ?? split(answers, answers.find(({ trouble }) => trouble)?.trouble ?? incomplete);
  known.set(advisories, matches);
  return matches;
}

function split(nodes: AskedNode[], doubt: Unverified | undefined): Matches {
  const malware: Advisory[] = [];
  const flaws: Advisory[] = [];
  const unread: string[] = [];
  for (const node of nodes) {
    for (const group of aliasGroups(node.matches.filter((match) => applies(match, node)))) {
      // OSV's queries leave out withdrawn records, so a malware id is proof even if its record cannot be read.
      const record = group.filter(isMalware).sort((a, b) => compareText(a.id, b.id))[0];
      if (record) {
        malware.push({ ...describe(record, group, node), severity: "critical" });
        continue;
      }
      const read = group.filter((match) => match.record);
      if (read.length > 0) flaws.push(mostInformed(read, node));
      unread.push(...group.filter((match) => !match.record).map(({ id }) => id));
    }
  }
  const [id] = unread.sort();
  return {
    malware: { advisories: malware.sort(worstFirst), doubt },
    flaws: {
      advisories: flaws.sort(worstFirst),
      doubt: id ? finding("unverified.advisory-unreadable", { id: visibleLine(id, MAX_TEXT) }) : doubt,
    },
  };
}

/** With no version to go by, only a record that condemns every version can be held against a package. */
function applies({ record }: OsvMatch, node: AskedNode): boolean {
  if (record?.withdrawn) return false;
  return node.version !== undefined || (record !== undefined && coversEveryVersion(record, node));
}

const namesOf = ({ id, record }: OsvMatch) => [id, ...(record?.aliases ?? [])];

/** Aliases are symmetric and transitive: records that share any name describe one flaw. */
function aliasGroups(matches: OsvMatch[]): OsvMatch[][] {
  const groupOf = new Map<string, OsvMatch[]>();
  for (const match of matches) {
    const joined = new Set(namesOf(match).flatMap((name) => groupOf.get(name) ?? []));
    const group = [...joined, match];
    for (const name of group.flatMap(namesOf)) groupOf.set(name, group);
  }
  return [...new Set(groupOf.values())];
}

/** A rated record speaks for its unrated aliases, even when it rates the flaw low. */
function mostInformed(group: OsvMatch[], node: AskedNode): Advisory {
  const unrated = (advisory: Advisory) => Number(advisory.severity === "unrated");
  const described = group.map((match) => describe(match, group, node));
  return described.sort((a, b) => unrated(a) - unrated(b) || worstFirst(a, b))[0] as Advisory;
}

function describe({ id, modified, record }: OsvMatch, group: OsvMatch[], node: AskedNode): Advisory {
  const bounded = (text: string) => visibleLine(text, MAX_TEXT);
  const aliases = [...new Set(group.flatMap(namesOf))].filter((name) => name !== id).sort();
  const fixedIn = record && fixFor(record, node);
  const path =
    node.path.length > MAX_PATH ? node.path.toSpliced(MAX_PATH - 2, node.path.length - MAX_PATH + 1, "…") : node.path;
  return {
    id: bounded(id),
    // To the second, so that it is the same whichever of OSV's two endpoints gave it.
    modified: bounded((record?.modified ?? modified).replace(/\.\d+Z$/, "Z")),
    ...(aliases.length > 0 && { aliases: aliases.slice(0, MAX_ALIASES).map(bounded) }),
    ...(record?.summary && { summary: bounded(record.summary) }),
    severity: record ? severityOf(record, node) : "unrated",
    path: path.map((step) => visibleLine(step, 2 * MAX_TEXT)),
    ecosystem: node.ecosystem,
    ...(fixedIn && { fixedIn: bounded(fixedIn) }),
  };
}

function worstFirst(a: Advisory, b: Advisory): number {
  return (
    Severity.options.indexOf(b.severity) - Severity.options.indexOf(a.severity) ||
    Number(b.fixedIn !== undefined) - Number(a.fixedIn !== undefined) ||
    byPath(a, b) ||
    compareText(a.id, b.id)
  );
}
