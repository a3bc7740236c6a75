import open from "open";
import type { LiveTarget } from "../../audit/check-live.ts";
import type { ConfiguredServer } from "../../audit/clients/read.ts";
import type { Credentials } from "../../audit/live.ts";
import { redactor } from "../../crawler/claims/redact.ts";
import type { Context } from "../../crawler/context.ts";
import { signIn } from "../../crawler/kinds/remote/login.ts";
import { visibleLine } from "../../scoring/visible-text.ts";

const MAX_CAUSE_LENGTH = 300;

export interface LoginOptions {
  clientId?: string;
  callbackPort?: number;
}

/** The target's headers, with a token if it asks for one. A failure is told, and leaves the endpoint closed. */
export async function logIn(
  { declaration, credential: given }: LiveTarget,
  { clientId, callbackPort }: LoginOptions,
  context: Context,
) {
  // The rest of the URL could hold a secret.
  const { host, pathname } = new URL(declaration.identifier);
  async function browse(url: URL) {
    console.error(`Sign in to ${host} in your browser. If none opens, go to:\n${visibleLine(url.href)}`);
    const { BROWSER: name } = process.env;
    // Over SSH there is no browser, and the printed address serves.
    const browser = await open(url.href, name ? { app: { name } } : {}).catch(() => undefined);
    browser?.on("error", () => {});
  }
  const clientSecret = clientId && process.env.MCP_TRUST_CLIENT_SECRET;
  const { credential, failure } = await signIn(
    declaration,
    given,
    { browse, clientId, clientSecret, callbackPort },
    context,
  );
  if (failure) {
    const redact = redactor({ ...credential, client: clientSecret ?? "" });
    const cause = visibleLine(redact(failure).replaceAll(host + pathname, host), MAX_CAUSE_LENGTH);
    console.error(`mcp-trust: could not sign in to ${host}: ${cause}`);
    process.exitCode = 1;
  }
  return credential;
}

/** Adds to `credentials` a token for each configured remote that has none, one browser page at a time. */
export async function logInToAll(servers: ConfiguredServer[], credentials: Credentials, context: Context) {
  const remotes = servers
    .filter(({ disabled }) => !disabled)
    .flatMap(({ uses }) => uses.flatMap((use) => ("declaration" in use ? use.declaration : [])))
    .filter(({ kind, id, identifier }) => kind === "remote" && URL.canParse(identifier) && !credentials.has(id));
  for (const [id, declaration] of new Map(remotes.map((one) => [one.id, one]))) {
    const credential = await logIn({ declaration }, {}, context);
    if (credential) credentials.set(id, credential);
  }
}
