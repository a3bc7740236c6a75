import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { setTimeout as sleep } from "node:timers/promises";

const WAIT_MINUTES = 5;

/** Where the browser comes back to after signing in (RFC 8252, section 7.3). */
export async function listenForCallback(port = 0) {
  let state = "";
  let answer = Promise.withResolvers<URLSearchParams>();
  const server = createServer((request, response) => {
    const url = URL.parse(request.url ?? "", "http://127.0.0.1");
    // Any page can send the browser here, but only the one that we opened knows the state.
    const isOurs = url?.pathname === "/callback" && state !== "" && url.searchParams.get("state") === state;
    response.writeHead(isOurs ? 200 : 404, { "content-type": "text/plain", connection: "close" });
    response.end(isOurs ? "You can close this page, and go back to the terminal." : "Not found");
    if (isOurs) answer.resolve(url.searchParams);
  });
  await once(server.listen(port, "127.0.0.1"), "listening");

  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}/callback`,
    newState() {
      answer = Promise.withResolvers();
      state = randomUUID();
      return state;
    },
    async answer(): Promise<URLSearchParams> {
      const params = await Promise.race([answer.promise, sleep(WAIT_MINUTES * 60_000, undefined, { ref: false })]);
      if (!params) throw new Error(`nobody signed in within ${WAIT_MINUTES} minutes`);
      return params;
    },
    close: () => server.close().closeAllConnections(),
  };
}
