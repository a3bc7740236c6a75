import { pipeline, type Readable } from "node:stream";
import zlib from "node:zlib";
import { firstHeader, type ReplyHeaders } from "../../checks/facts/http.ts";
import { codeOf, NetworkFailure } from "./failure.ts";

/** Real tool lists nest about 20 deep. Far deeper JSON overflows the stack of whatever walks it. */
const MAX_JSON_DEPTH = 128;

const DECODERS = new Map([
  ["gzip", zlib.createUnzip],
  ["x-gzip", zlib.createUnzip],
  ["deflate", zlib.createUnzip],
  ["br", zlib.createBrotliDecompress],
]);

export function asFailure(error: unknown): NetworkFailure {
  if (error instanceof NetworkFailure) return error;
  // A request that could not even be put together is no fault of the server's.
  const isOurs = error instanceof TypeError || codeOf(error) === "UND_ERR_INVALID_ARG";
  return new NetworkFailure(isOurs ? "our-network" : "lost", codeOf(error));
}

/** The decoded body, chunk by chunk. It throws a NetworkFailure as soon as it passes `maxBytes`. */
export async function* boundedBody(raw: Readable, headers: ReplyHeaders, maxBytes: number): AsyncGenerator<Buffer> {
  const decoder = DECODERS.get(firstHeader(headers, "content-encoding")?.toLowerCase() ?? "");
  let bytes = 0;
  try {
    // An error of either stream reaches the loop, so the callback has nothing to do.
    for await (const chunk of decoder ? pipeline(raw, decoder(), () => {}) : raw) {
      bytes += chunk.length;
      if (bytes > maxBytes) throw new NetworkFailure("over-limit", "reply size");
      yield chunk;
    }
  } catch (error) {
    throw asFailure(error);
  }
}

/** The whole body, or with `enough`, at least that many of its first bytes. */
export async function collect(body: AsyncIterable<Buffer>, enough = Number.POSITIVE_INFINITY): Promise<Buffer> {
  const chunks: Buffer[] = [];
  let bytes = 0;
  for await (const chunk of body) {
    chunks.push(chunk);
    bytes += chunk.length;
    if (bytes >= enough) break;
  }
  return Buffer.concat(chunks);
}

/** Follows the nesting of JSON text as it arrives, so that deep text is refused before anything is built from it. */
export class Nesting {
  #depth = 0;
  #opened = false;
  #inString = false;
  #escaped = false;

  /** Whether an object or array has been opened and closed again. */
  get isWhole(): boolean {
    return this.#opened && this.#depth === 0;
  }

  feed(text: string): void {
    for (let index = 0; index < text.length; index++) {
      const character = text[index];
      if (this.#escaped) this.#escaped = false;
      else if (character === '"') this.#inString = !this.#inString;
      else if (this.#inString) this.#escaped = character === "\\";
      else if (character === "}" || character === "]") this.#depth = Math.max(0, this.#depth - 1);
      else if (character === "{" || character === "[") {
        this.#opened = true;
        if (++this.#depth > MAX_JSON_DEPTH) throw new NetworkFailure("over-limit", "JSON nesting");
      }
    }
  }
}

/** The value of a stranger's JSON, or undefined if it is not JSON. Throws a NetworkFailure if it nests too deeply. */
export function parseJson(source: string | Uint8Array): unknown {
  const text = typeof source === "string" ? source : new TextDecoder().decode(source);
  new Nesting().feed(text);
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}
