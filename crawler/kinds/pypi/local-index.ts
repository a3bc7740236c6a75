import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { normaliseName } from "../../../scoring/kinds/pypi.ts";
import type { Context } from "../../context.ts";
import { optional } from "../../net/attempt.ts";
import { type Distribution, isProjectName, normaliseVersion, readProject, readReleaseInfo } from "./api.ts";
import { chooseFile, isWheel, type Platform, wheelRequirements } from "./wheels.ts";

/** Stands for a requirement on a URL, so that uv still decides whether its markers apply. */
export const ELSEWHERE = "mcp-trust-elsewhere-";

const MAX_REQUIREMENT = 2000;

/** Keeps a requirement's name, extras, versions and markers, and nothing that could name a place or an option. */
export function withoutUrl(requirement: string): string {
  if (requirement.length > MAX_REQUIREMENT) return `${ELSEWHERE}overlong`;
  const [wanted = "", ...markers] = requirement.replace(/\s/g, " ").split(/^[^;@]*@/.test(requirement) ? " ;" : ";");
  const name = /^ *([a-z0-9][\w.-]*)/i.exec(wanted)?.[1] ?? "unnamed";
  const isPlain = /^ *[a-z0-9][\w.-]* *(\[[\w., -]*\])? *([(<>=!~][\w.*+!<>=~,() -]*)?$/i.test(wanted);
  const isFile = /\.(whl|zip|t[gbxl]z|tar(\.\w+)?)$/i.test(name);
  return [isPlain && !isFile ? wanted : ELSEWHERE + normaliseName(name).slice(0, 80), ...markers].join(";");
}

const EXACT_PIN = /^ *([\w.-]+)[^;=]*== *([\w.!+]+)/;

interface LocalIndex extends Disposable {
  url: string;
  /** The first look-up that failed. uv would take it for a missing project, and choose another tree. */
  failure?: unknown;
  /** Releases, as name==version, whose requirements could be learned only by building them. */
  unread: Set<string>;
  /** Releases, as name==version, that a requirement pins. pip takes those even when they are yanked. */
  pinned: Set<string>;
  /** Whether a yanked release has been offered as such. */
  sawYanked: boolean;
  /** Whether a project had nothing for this platform. */
  sawForeign: boolean;
}

/**
 * The only index that uv sees. It offers each release as one wheel that has nothing but requirements, so uv fetches
 * and builds nothing, and resolves a source-only release as a user's installer would instead of passing over it.
 */
export async function startLocalIndex(platform: Platform, folder: string, context: Context): Promise<LocalIndex> {
  async function offered(name: string): Promise<Map<string, Distribution | undefined>> {
    if (name.startsWith(ELSEWHERE)) return new Map([["0", undefined]]);
    const releases = [...(optional(await readProject(name, context))?.releases ?? [])];
    const usable = releases
      .map(([version, files]) => [version, chooseFile(files, platform)] as const)
      .filter(([, file]) => file);
    index.sawForeign ||= releases.length > 0 && usable.length === 0;
    return new Map(usable);
  }

  async function page(name: string): Promise<string> {
    const files = Array.from(await offered(name), ([version, file]) => {
      const filename = `${name.replaceAll("-", "_")}-${version}-py3-none-any.whl`;
      const yanked = file?.yanked !== undefined && !index.pinned.has(`${name}==${version}`);
      index.sawYanked ||= yanked;
      return {
        filename,
        url: `${encodeURIComponent(version)}/${filename}`,
        hashes: {},
        "core-metadata": true,
        "requires-python": file?.requiresPython,
        yanked,
      };
    });
    return JSON.stringify({ meta: { "api-version": "1.0" }, name, files });
  }

  async function requirements(name: string, version: string): Promise<string[]> {
    if (name.startsWith(ELSEWHERE)) return [];
    const file = chooseFile(optional(await readProject(name, context))?.releases.get(version) ?? [], platform);
    if (file && isWheel(file)) return wheelRequirements(file, folder, context);
    const declared = (await readReleaseInfo(name, version, context)).requires_dist;
    if (!declared) index.unread.add(`${name}==${version}`);
    return declared ?? [];
  }

  async function metadata(name: string, version: string): Promise<string> {
    const required = (await requirements(name, version)).map(withoutUrl);
    for (const [, project = "", pin = ""] of required.map((line) => EXACT_PIN.exec(line) ?? [])) {
      index.pinned.add(`${normaliseName(project)}==${normaliseVersion(pin)}`);
    }
    const lines = required.map((line) => `Requires-Dist: ${line}\n`);
    return `Metadata-Version: 2.1\nName: ${name}\nVersion: ${version}\n${lines.join("")}`;
  }

  const server = createServer(async (request, response) => {
    const [, name = "", version] = /^\/([^/]+)\/(?:([^/]+)\/[^/]+\.metadata)?$/.exec(request.url ?? "") ?? [];
    if (!isProjectName(name)) return void response.writeHead(404).end();
    try {
      const body = version ? await metadata(name, decodeURIComponent(version)) : await page(name);
      response
        .writeHead(200, { "content-type": version ? "text/plain" : "application/vnd.pypi.simple.v1+json" })
        .end(body);
    } catch (error) {
      index.failure ??= error;
      response.writeHead(400).end();
    }
  });
  await once(server.listen(0, "127.0.0.1"), "listening");

  const index: LocalIndex = {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}/`,
    unread: new Set(),
    pinned: new Set(),
    sawYanked: false,
    sawForeign: false,
    [Symbol.dispose]: () => server.close().closeAllConnections(),
  };
  return index;
}
