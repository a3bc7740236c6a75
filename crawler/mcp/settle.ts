import { setTimeout as sleep } from "node:timers/promises";
import { fieldsOf } from "../../checks/facts/served.ts";
import { type Capture, ListName } from "../../scoring/capture.ts";
import type { Greeting } from "./handshake.ts";
import type { Rpc } from "./rpc.ts";

/** For a server that lists no tools, though it seems to be meant to. */
const EMPTY_MS = 1500;
/** For one that lists some, and says that it may announce more; and after each announcement. */
const QUIET_MS = 300;
/** A server that never stops announcing is taken as it is after this long. */
const MAX_MS = 3000;
const POLL_MS = 10;
/** Resources come and go, so only these are worth waiting for. */
const SETTLING = ["tools", "prompts"] as const;

/** Some servers register their tools a moment after the handshake, and announce that. Create it right after one. */
export class Settling {
  readonly #rpc: Rpc;
  readonly started = Date.now();
  readonly #changed = new Set<ListName>();
  #lastHeard: number | undefined;

  constructor(rpc: Rpc) {
    this.#rpc = rpc;
    rpc.onNotification = (method) => {
      const list = SETTLING.find((name) => method === `notifications/${name}/list_changed`);
      if (!list) return;
      this.#changed.add(list);
      this.#lastHeard = Date.now();
    };
  }

  /** Waits only where more may come, and gives the lists that should be read again. */
  async staleLists(capture: Capture, greeting: Greeting, isDuplex: boolean): Promise<ListName[]> {
    const mayChange = fieldsOf(greeting.capabilities.tools).listChanged === true;
    const listsNothing = ListName.options.every((list) => capture[list].length === 0);
    const awaitsTools = capture.tools.length === 0 && capture.lists.tools !== "failed" && (mayChange || listsNothing);
    // In the stateless revision, and over plain requests, nothing is announced to a client that has not subscribed.
    const mayAnnounce = mayChange && isDuplex && greeting.sessionVersion !== undefined;

    const deadline = () => {
      if (awaitsTools && !this.#changed.has("tools")) return this.started + EMPTY_MS;
      if (this.#lastHeard) return Math.min(this.#lastHeard + QUIET_MS, this.started + MAX_MS);
      return mayAnnounce ? this.started + QUIET_MS : 0;
    };
    while (Date.now() < deadline() && !this.#rpc.ended) await sleep(POLL_MS);
    return SETTLING.filter((list) => this.#changed.has(list) || (list === "tools" && awaitsTools));
  }
}
