import { join } from "node:path";
import { parse } from "yaml";
import { ENTRY_RULES } from "../../audit/entry/rules.ts";
import { OWN_RULES } from "../../audit/wording.ts";
import { readInput } from "../../crawler/read-input.ts";
import { AlertId, CriticalId } from "../../scoring/alerts.ts";
import { NOTES, OBSTACLES, SIGNAL_IDS, SIGNALS } from "../../scoring/findings/index.ts";
import { InputError } from "../../scoring/input-error.ts";
import { ALERTS } from "../../scoring/wording.ts";
import { PACKAGE_ROOT } from "../package-root.ts";

const MAX_SUGGESTIONS = 8;

/** The address of a guide on the published site, if the configuration names one. */
export function guideLink(guide: string, site: string | undefined): string | undefined {
  return site && `${site.replace(/\/$/, "")}${guide}`;
}

type Place = [page: string, finding?: string];

function places(): Map<string, Place> {
  const within = (page: string, findings: object) =>
    Object.keys(findings).map((id): [string, Place] => [id, [page, id]]);
  return new Map<string, Place>([
    ...AlertId.options.map((id): [string, Place] => [
      id,
      ALERTS[id].guide.split(/\/#?/).filter(Boolean).slice(1) as Place,
    ]),
    ...[...SIGNAL_IDS, ...CriticalId.options, "could-not-check", "notes", "config"].map((id): [string, Place] => [
      id,
      [id],
    ]),
    ...SIGNAL_IDS.flatMap((signal) => within(signal, SIGNALS[signal].findings)),
    ...within("tools.described", { "capture.empty": true }),
    ...within("could-not-check", OBSTACLES),
    ...within("notes", NOTES),
    ...within("config", ENTRY_RULES),
  ]);
}

/** As Markdown: the whole guide to a signal or a critical id, or the section on one finding. */
export function readGuide(id: string): string {
  if (Object.hasOwn(OWN_RULES, id)) {
    const { title, means } = OWN_RULES[id as keyof typeof OWN_RULES];
    return `# ${title}\n\n${means}`;
  }
  const known = places();
  const [page, finding] = known.get(id) ?? [];
  if (!page) {
    const similar = [...known.keys()].filter((name) => name.includes(id.toLowerCase())).slice(0, MAX_SUGGESTIONS);
    const hint = similar.length > 0 ? `Did you mean ${similar.join(", ")}?` : "`mcp-trust explain` lists the signals.";
    throw new InputError(`there is no guide to ${id}. ${hint}`);
  }

  const source = readInput(join(PACKAGE_ROOT, "guides", `${page}.mdx`)).replaceAll("\r\n", "\n");
  const [, frontMatter = "", body = ""] = /^---\n(.*?)\n---\n(.*)$/s.exec(source) ?? [];
  const { title, description } = parse(frontMatter) as { title: string; description: string };
  const section = body.split(/^(?=<Finding |## )/m).find((part) => part.startsWith(`<Finding id="${finding}"`));
  const text = section
    ? `${section.trim()}\n\nThe whole guide: \`mcp-trust explain ${page}\``
    : `${description}\n\n${body.trim()}`;
  return `# ${title}\n\n${text}`
    .replace(/^<Finding id="([^"]+)">(.*)<\/Finding>$/gm, "### $2 (`$1`)")
    .replace(/\[([^\]]+)\]\(\/guides\/([^/)]+)\/(?:#([^)]+))?\)/g, (_, label, target, anchor) => {
      return `${label} (\`mcp-trust explain ${known.has(anchor) ? anchor : target}\`)`;
    })
    .replace(/\[([^\]]+)\]\((\/[^)]*)\)/g, "$1 (`$2` on the site)");
}
