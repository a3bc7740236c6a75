// A file that is named as a target is told by what it holds.

import { type Document, parseJsonDocument } from "../../audit/clients/document.ts";
import { fieldsOf } from "../../checks/facts/served.ts";
import { readInput } from "../../crawler/read-input.ts";
import type { Served } from "../../crawler/run/baseline.ts";
import { Capture } from "../../scoring/capture.ts";
import { savedTools } from "./saved-tools.ts";

type SavedFile = { tools: Capture } | { listing: Document } | { report: Partial<Served> };

export function readSavedFile(file: string): SavedFile {
  const document = parseJsonDocument(readInput(file), file);
  const saved = fieldsOf(document.value);
  if ("score" in saved && ("categories" in saved || "components" in saved)) {
    const { version } = fieldsOf(saved.release);
    const capture = Capture.safeParse(structuredClone(saved.capture)).data;
    return { report: { capture, version: typeof version === "string" ? version : undefined } };
  }
  const isListing = "packages" in saved || "remotes" in saved || /server\.schema/.test(`${saved.$schema}`);
  return isListing && !("tools" in saved) ? { listing: document } : { tools: savedTools(document, file) };
}
