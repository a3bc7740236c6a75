// Indexes the guides and the pages on the method, section by section, from their source.
import { globSync, readFileSync } from "node:fs";
import { basename, join } from "node:path";
import Slugger from "github-slugger";
import { parse } from "yaml";
import { visibleLine } from "../../scoring/visible-text.ts";
import { ALERTS } from "../../scoring/wording.ts";
import type { File } from "./files.ts";
import { idKey, PLACES, type Place } from "./guides.ts";
import { SYMPTOMS } from "./symptoms.ts";
import { TermWriter } from "./term-writer.ts";
import { wordsOfCode } from "./words.ts";

const SOURCES = ["guides/*.mdx", "site/prose/*.mdx", "changelog/*.mdx"];
const HEADING = /^(?:<Finding id="([^"]+)">(.*)<\/Finding>|#{2,3} (.*))$/m;
const MAX_EXCERPT = 130;
/** A heading that this many pages have, such as "Why it matters", says nothing. Its text counts as its page's. */
const COMMON_HEADING = 8;

interface Section {
  anchor: string;
  heading: string;
  text: string;
  isFinding: boolean;
}

export function* guideIndex(packageRoot: string): Generator<File> {
  const pages = globSync(SOURCES, { cwd: packageRoot })
    .sort()
    .map((file) => readPage(packageRoot, file));
  const uses = Map.groupBy(
    pages.flatMap(({ sections }) => sections),
    ({ heading }) => heading,
  );
  const isCommon = ({ heading, isFinding }: Section) =>
    !isFinding && (uses.get(heading)?.length ?? 0) >= COMMON_HEADING;

  const terms = new TermWriter();
  const places: Place[] = [];
  const add = (place: Place, name: string, about: string, text: string) => {
    const named = wordsOfCode(`${place.section ?? place.page} ${place.id ?? ""}`);
    const body = wordsOfCode(text);
    terms.addText(places.length, [
      { words: named, weight: 12 / (3 + named.length) },
      { words: wordsOfCode(SYMPTOMS[name] ?? ""), weight: 3 },
      { words: wordsOfCode(about), weight: place.section ? 0.6 : 1.2 },
      { words: body, weight: 50 / (100 + body.length) },
    ]);
    places.push(place);
  };

  for (const { name, path, title, description, lead, sections, isGuide } of pages) {
    const general = [lead, ...sections.filter(isCommon).map(({ text }) => text)].join(" ");
    add({ id: isGuide ? name : undefined, path, page: title, excerpt: description }, name, description, general);
    for (const section of sections.filter((one) => !isCommon(one))) {
      const { anchor, heading, text, isFinding } = section;
      // A finding that many guides mention is explained in the one that says most.
      const mentions = isFinding ? (uses.get(heading) ?? []).filter((other) => other.anchor === anchor) : [];
      if (mentions.some((other) => other.text.length > text.length)) continue;
      const excerpt = visibleLine(text, MAX_EXCERPT);
      const place = {
        id: isFinding ? anchor : undefined,
        path: `${path}#${anchor}`,
        page: title,
        section: heading,
        excerpt,
      };
      add(place, anchor, title, text);
    }
  }

  for (const [number, { id, path }] of places.entries()) {
    const alerts = Object.entries(ALERTS).flatMap(([alert, { guide }]) => (guide === `/${path}` ? alert : []));
    for (const known of new Set([...(id ? [id] : []), ...alerts])) terms.add(idKey(known), number);
  }
  yield* terms.files(places.length);
  yield [PLACES, places];
}

function readPage(packageRoot: string, file: string) {
  const source = readFileSync(join(packageRoot, file), "utf8").replaceAll("\r\n", "\n");
  const [, frontMatter = "", body = ""] = /^---\n(.*?)\n---\n(.*)$/s.exec(source) ?? [];
  const { title, description } = parse(frontMatter) as { title: string; description: string };
  const name = basename(file, ".mdx");
  const isGuide = file.startsWith("guides");

  // An entry of the changelog mentions many findings, and explains none.
  if (file.startsWith("changelog")) {
    const page = `Scoring changelog, rubric ${name.slice(1)}`;
    return { name, path: `changelog/${name}/`, title: page, description: title, lead: "", sections: [], isGuide };
  }

  const slugger = new Slugger();
  // Code is left to the search of the full text.
  const [lead = "", ...parts] = body.replace(/^```.*?^```$/gms, "").split(HEADING);
  const sections: Section[] = [];
  for (let at = 0; at < parts.length; at += 4) {
    const [id, finding, other = "", text = ""] = parts.slice(at, at + 4);
    const heading = plain(finding ?? other);
    sections.push({ anchor: id ?? slugger.slug(heading), heading, text: plain(text), isFinding: id !== undefined });
  }
  return {
    name,
    path: isGuide ? `guides/${name}/` : `${name}/`,
    title,
    description,
    lead: plain(lead),
    sections,
    isGuide,
  };
}

function plain(mdx: string): string {
  return mdx
    .replace(/^(import|export) .*|^\{.*|^<.*|\{[\w.]+\}/gm, "")
    .replace(/\[([^\]]*)\]\([^)]*\)/g, "$1")
    .replace(/[`*|]|-{3,}/g, "")
    .trim();
}
