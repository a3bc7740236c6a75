import type { ComponentReport, ServerReport } from "../../scoring/report.ts";
import { readPasted } from "../../site/search/pasted.ts";
import { serverNamed } from "../find-server.ts";
import type { Snapshot } from "./snapshot.ts";

const MAX_SUGGESTIONS = 5;

export interface Resolved {
  server?: ServerReport;
  /** The one that was named, if it was a component. */
  component?: ComponentReport;
  /** With neither, what may have been meant. */
  suggestions: ServerReport[];
}

/** What a name, a package, a command or a URL stands for. A guess is only ever a suggestion. */
export async function resolve(name: string, snapshot: Snapshot): Promise<Resolved> {
  const { directory } = snapshot;
  const named = serverNamed(directory, name);
  if (named) return { server: named, suggestions: [] };

  const { servers: found } = await snapshot.search({ q: name });
  const matches = await found.matches(0, MAX_SUGGESTIONS);
  const servers = matches.flatMap(({ entry }) => directory.server(entry.name) ?? []);
  const ids = new Set([name, ...(readPasted(name)?.ids ?? [])]);
  const components = [...ids].flatMap((id) => directory.component(id) ?? []);
  const [component] = components;
  const server = component ? servers.find((one) => one.components.some(({ id }) => id === component.id)) : servers[0];
  // One name can be two publishers' packages in two registries, and a repository can hold many servers.
  const isAmbiguous = component
    ? !components.every((one) => one === component || server?.components.some(({ id }) => id === one.id))
    : found.exact !== 1;
  return isAmbiguous ? { suggestions: servers } : { server, component, suggestions: [] };
}
