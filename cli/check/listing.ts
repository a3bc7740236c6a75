import { existsSync } from "node:fs";
import { dirname, join } from "node:path";
import { type Document, parseJsonDocument } from "../../audit/clients/document.ts";
import { fieldsOf } from "../../checks/facts/served.ts";
import { readInput } from "../../crawler/read-input.ts";
import { toListing } from "../../crawler/services/registry/normalize.ts";
import { StrictServerJson } from "../../crawler/services/registry/server-json.ts";
import { InputError } from "../../scoring/input-error.ts";
import type { Component } from "./target.ts";

/** What a server.json names. An npm package whose folder holds the file is read from there, and not from its registry. */
export function componentsIn(document: Document, file: string): Component[] {
  // Earlier revisions of the schema had a status.
  const { status: _status, ...written } = fieldsOf(structuredClone(document.value));
  const { data, error } = StrictServerJson.safeParse(written);
  if (!data) {
    const { path = [], message } = error.issues[0] ?? {};
    throw new InputError(`${path.join(".") || "server.json"}: ${message}`, { file, line: document.lineOf(path) });
  }
  const { name: server, origin, repository, components } = toListing(data, { status: "active", origin: "local" });
  if (components.length === 0) throw new InputError("it names no package and no remote", { file });

  const manifest = join(dirname(file), "package.json");
  const beside = fieldsOf(existsSync(manifest) && parseJsonDocument(readInput(manifest), manifest).value);
  return components.map((declaration) => {
    const naming = { server, origin, repository, declaration };
    if (declaration.kind !== "npm" || declaration.identifier !== beside.name) return { live: naming };
    if (declaration.version && declaration.version !== beside.version) {
      const cause = `it names version ${declaration.version} of ${beside.name}, and package.json has another`;
      throw new InputError(cause, { file, line: document.lineOf(["packages"]) });
    }
    return { unpublished: dirname(file), naming };
  });
}
