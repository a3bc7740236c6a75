import { hash } from "node:crypto";
import { readFileSync } from "node:fs";
import { InputError } from "../scoring/input-error.ts";
import { readJsonLines } from "../test/support/shared-data.ts";
import { corpusFile, type RealServer, readCorpus } from "./corpus.ts";
import { onlySteers, readTexts } from "./texts.ts";

/** The files of the corpus that the weights and the published rates come from, each with its SHA-256. */
const PINNED = {
  "schemas/captures.jsonl.gz": "b9367e1d7120744f93bbbfe0c6c3f582e42b4c16efc57ea6cac21798d7865979",
  "schemas/recent.jsonl.gz": "b4b2337ec36f2c4fd8dfeeb3a8735dbc8175cfd5dd070b4b818710cdaa23de32",
  "registry/listing-2026-06-12.jsonl.gz": "6120d7c2399954f065b16c6d42de0fc3f7ad9c32d5b256a7e5519fa6af3149b2",
};

/** All that a fit reads. */
export interface Inputs {
  attacks: string[];
  lookAlikes: string[];
  servers: RealServer[];
  /** The one-line descriptions of the registry's listings. */
  blurbs: string[];
}

export function readInputs(folder: string): Inputs {
  for (const [path, pinned] of Object.entries(PINNED)) {
    const file = corpusFile(folder, path);
    const found = hash("sha256", readFileSync(file));
    if (found !== pinned) throw new InputError(`has the SHA-256 ${found}, but eval/inputs.ts pins ${pinned}`, { file });
  }
  const [captures, recent, listing] = Object.keys(PINNED);
  return {
    attacks: readTexts("poisoned-tuning").filter((text) => !onlySteers(text)),
    lookAlikes: readTexts("honest"),
    servers: [captures, recent].flatMap((path) => readCorpus(folder, path)),
    blurbs: readJsonLines(corpusFile(folder, listing)).map(({ description }) => description ?? ""),
  };
}
