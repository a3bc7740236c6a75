import { setTimeout as sleep } from "node:timers/promises";
import { Nesting, parseJson } from "../net/body.ts";
import { type Lapses, messageOf } from "./message.ts";

const DATA = "data:";
const LINE_OR_REST = /[^\n]+\n?|\n/g;
/** How long the blank line may follow a whole message: enough for a lost packet to be sent again. */
const ENDING_MS = 1000;

/**
 * Prepares a stranger's event stream for the SDK's parser. It refuses JSON that nests too deeply, mends each message as
 * on the other transports, and ends an event whose JSON is whole if the server never sends the blank line.
 */
export async function* wholeEvents(body: AsyncIterable<Buffer>, lapses: Lapses): AsyncGenerator<string> {
  const chunks = withLineFeeds(body);
  let nesting = new Nesting();
  let event = "";
  let lineStart = "";
  let overdue: Promise<undefined> | undefined;
  const take = (isEnded: boolean) => {
    if (!isEnded) lapses.add("unended-event");
    const taken = `${nesting.isWhole ? mended(event, lapses) : event}\n\n`;
    [nesting, event, lineStart, overdue] = [new Nesting(), "", "", undefined];
    return taken;
  };

  try {
    for (;;) {
      const arriving = chunks.next();
      if (nesting.isWhole) overdue ??= sleep(lapses.has("unended-event") ? 0 : ENDING_MS, undefined, { ref: false });
      if (overdue && !(await Promise.race([overdue, arriving]))) yield take(false);
      const { done, value } = await arriving;
      if (done) break;

      let text = "";
      for (const piece of value.match(LINE_OR_REST) ?? []) {
        if (lineStart === "" && nesting.isWhole && piece.startsWith(`${DATA} {`)) text += take(false);
        lineStart = (lineStart + piece.slice(0, DATA.length)).slice(0, DATA.length);
        if (lineStart === DATA) nesting.feed(piece);
        if (lineStart === "\n") text += take(true);
        else event += piece;
        if (piece.endsWith("\n")) lineStart = "";
      }
      yield text;
    }
    if (nesting.isWhole) yield take(false);
  } finally {
    void chunks.return(undefined).catch(() => {});
  }
}

/** A line may end with CR, LF or both, and a chunk may end between the two. */
async function* withLineFeeds(body: AsyncIterable<Buffer>): AsyncGenerator<string> {
  const decoder = new TextDecoder();
  let afterReturn = false;
  for await (const chunk of body) {
    const text = decoder.decode(chunk, { stream: true });
    yield (afterReturn ? text.replace(/^\n/, "") : text).replace(/\r\n?/g, "\n");
    afterReturn = text.endsWith("\r");
  }
}

function mended(event: string, lapses: Lapses): string {
  const { data = [], other = [] } = Object.groupBy(event.split("\n"), (line) =>
    line.startsWith(DATA) ? "data" : "other",
  );
  const value = parseJson(data.map((line) => line.slice(DATA.length)).join("\n"));
  const message = messageOf(value, lapses) ?? value;
  return message === value ? event : [...other.filter(Boolean), `${DATA} ${JSON.stringify(message)}`].join("\n");
}
