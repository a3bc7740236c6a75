import { existsSync, mkdirSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";
import { text as readAll } from "node:stream/consumers";
import { type Command, Option } from "commander";
import { stringify } from "yaml";
import { declaredRepository } from "../../checks/facts/claims.ts";
import { ClaimFile, claimPath, loadClaims, tokenOf } from "../../crawler/claims/claim-file.ts";
import { checkProof, PROOF_FILE, proofRecord, proofUrl } from "../../crawler/claims/proof.ts";
import { generateKeyPair, KEY_VARIABLE, seal } from "../../crawler/claims/seal.ts";
import { loadConfig } from "../../crawler/config.ts";
import { createNetwork } from "../../crawler/net/network.ts";
import { readYamlInput } from "../../crawler/read-input.ts";
import { readEvidence } from "../../crawler/store/read.ts";
import { dayOf } from "../../scoring/days.ts";
import { Claim } from "../../scoring/evidence.ts";
import { describeFinding } from "../../scoring/findings/index.ts";
import { componentIdOf, isEndpoint } from "../../scoring/identity.ts";
import { InputError } from "../../scoring/input-error.ts";
import { visibleText } from "../../scoring/visible-text.ts";
import { headerFromEnvironment, headerFromSecret, splitAt } from "../check/credential.ts";
import { configOption, dataOption } from "../options.ts";

interface Options {
  data: string;
  config?: string;
  proof?: ClaimFile["proof"];
  headerEnv?: string[];
  headerStdin?: string | true;
  recipient?: string;
  replace?: boolean;
  verify?: boolean;
  keygen?: string;
}

const WRITING = ["proof", "headerEnv", "headerStdin", "recipient", "replace"];
const print = (...lines: string[]) => console.log(visibleText(lines.join("\n")));

export function configure(command: Command): void {
  command
    .argument("[target]", "an endpoint's URL, or a package such as npm:name")
    .addOption(
      new Option("--proof <kind>", "where the token goes (default: well-known; repository for a package)").choices(
        Claim.shape.proof.options,
      ),
    )
    .option(
      "--header-env <[name=]variable>",
      "seal a read-only credential from this environment variable; a bearer token unless a header is named",
      (entry, earlier: string[] = []) => [...earlier, entry],
    )
    .option("--header-stdin [name]", "the same, from standard input")
    .option("--recipient <key>", "the operator's age public key (default: claims.recipient in the configuration)")
    .option("--replace", "write over the component's claim")
    .addOption(new Option("--verify", "check that the token is published, as the crawler will").conflicts(WRITING))
    .addOption(
      new Option("--keygen <file>", "for operators: make a key pair, with the secret key in this file").conflicts([
        ...WRITING,
        "verify",
      ]),
    )
    .addOption(dataOption())
    .addOption(configOption())
    .action((target: string | undefined, options: Options) => {
      if (options.keygen && target) throw new InputError("--keygen takes no target");
      if (options.keygen) return writeKeyPair(options.keygen);
      const id = componentIdOf(target ?? "");
      if (!id) throw new InputError("name a target: a URL without placeholders, or a package such as npm:name");
      return options.verify ? verify(id, options) : writeClaim(id, options);
    });
}

async function writeClaim(component: string, options: Options): Promise<void> {
  const file = claimPath(options.data, component);
  const proof = options.proof ?? (isEndpoint(component) ? "well-known" : "repository");
  const parsed = ClaimFile.safeParse({ component, proof, credential: await sealedCredential(component, options) });
  if (!parsed.success)
    throw new InputError(`the ${parsed.error.issues[0]?.path[0]?.toString()} ${parsed.error.issues[0]?.message}`);

  // Asking again, with nothing new, only repeats the instructions.
  const keeps = existsSync(file) && !options.replace;
  if (keeps && (options.proof || parsed.data.credential)) {
    throw new InputError("this claim exists; add --replace to write over it", { file });
  }
  const claim = keeps ? readYamlInput(file, ClaimFile) : parsed.data;
  if (!keeps) {
    mkdirSync(dirname(file), { recursive: true });
    writeFileSync(file, stringify(claim, { lineWidth: 0 }));
  }

  if (!readEvidence(options.data, component)) {
    console.error(visibleText(`${component} is not in ${options.data} yet. A claim counts once a listing names it.`));
  }
  if (claim.credential) console.error("All that the credential can list will be published, resource names included.");
  print(
    `${keeps ? "Kept" : "Wrote"} ${file}`,
    "",
    `1. Publish this token ${placeOf(claim, options)}, and leave it there:`,
    "",
    `   ${tokenOf(claim)}`,
    "",
    "2. Check it: run this command again with only the target and --verify.",
    "3. Open a pull request that adds the file.",
  );
}

async function sealedCredential(url: string, options: Options): Promise<string | undefined> {
  const { headerEnv = [], headerStdin } = options;
  if (headerEnv.length === 0 && !headerStdin) return undefined;
  const recipient = options.recipient ?? loadConfig(options.config).claims.recipient;
  if (!recipient) {
    throw new InputError("there is no key to seal a credential to; ask the operator for theirs, and give --recipient");
  }
  const headers = headerEnv.map((entry) => headerFromEnvironment(...splitAt(entry, "=")));
  if (headerStdin) {
    if (process.stdin.isTTY) throw new InputError("pipe the credential in, so that it is not shown as you type");
    headers.push(headerFromSecret(headerStdin === true ? undefined : headerStdin, await readAll(process.stdin)));
  }
  return seal({ url, headers: Object.fromEntries(headers) }, recipient);
}

const repositoryOf = (id: string, { data }: Options) => declaredRepository(readEvidence(data, id)?.findings ?? {});

function placeOf({ component, proof }: ClaimFile, options: Options): string {
  if (proof === "dns") return `in a TXT record of ${proofRecord(component)}`;
  if (proof === "well-known") return `on a line of the text file ${proofUrl(component)}`;
  const repository = repositoryOf(component, options);
  const name = typeof repository === "string" ? repository : "the repository that the package declares";
  return `on a line of ${PROOF_FILE}, on the default branch of ${name}`;
}

async function verify(id: string, options: Options): Promise<void> {
  const claims = loadClaims(options.data).get(id);
  if (!claims) throw new InputError(`there is no claim for ${id}; write one first, without --verify`);
  const config = loadConfig(options.config);
  const context = { config, network: createNetwork(config), today: dayOf(new Date()) };
  try {
    const statuses = [];
    for (const claim of claims) {
      const proof = await checkProof(claim, context, repositoryOf(id, options));
      const place = placeOf(claim, options);
      if (proof.status === "unknown") print(`Could not look for the token ${place}. ${describeFinding(proof.reason)}`);
      else if (proof.status === "absent") print(`The token is not ${place}. It is:`, tokenOf(claim));
      else print(`Proved: the token is ${place}.`);
      statuses.push(proof.status);
    }
    if (!statuses.includes("published")) process.exitCode = 1;
  } finally {
    await context.network.close();
  }
}

async function writeKeyPair(file: string): Promise<void> {
  if (existsSync(file)) throw new InputError("this file exists, and a key that is lost cannot be made again", { file });
  const { identity, recipient } = await generateKeyPair();
  writeFileSync(file, `# public key: ${recipient}\n${identity}\n`, { mode: 0o600, flag: "wx" });
  print(
    `Wrote the secret key to ${file}. Never commit it. Give its text to the crawl as ${KEY_VARIABLE}.`,
    "Add the public key to mcp-trust.yaml:",
    "",
    "claims:",
    `  recipient: ${recipient}`,
  );
}
