// Plays the story with the real crawler, a day at a time, in a git repository of its own.
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { execaSync } from "execa";
import { stringify } from "yaml";
import { ClaimFile, claimPath, tokenOf } from "../../crawler/claims/claim-file.ts";
import { PROOF_FILE } from "../../crawler/claims/proof.ts";
import { generateKeyPair, seal } from "../../crawler/claims/seal.ts";
import { Config } from "../../crawler/config.ts";
import { createNetwork } from "../../crawler/net/network.ts";
import { crawl } from "../../crawler/run/crawl.ts";
import { WHOLE_CRAWL } from "../../crawler/run/shard.ts";
import { addDays } from "../../scoring/days.ts";
import { parseRubric } from "../../scoring/rubric.ts";
import { copyCheckout } from "./checkout.ts";
import { OWNER_TOKEN, STORY_DAYS, stageStory } from "./story.ts";
import { stageOtherKinds } from "./story-kinds.ts";
import { startWorld } from "./world.ts";

/** Leaves `root` as a checkout whose data ends on `lastDay`. `say` gets each commit's subject. */
export async function simulate(root, lastDay, say) {
  const world = await startWorld();
  const key = await generateKeyPair();
  const dataDir = join(root, "data");
  const rubricFile = join(root, "scoring/rubric.yaml");
  const firstDay = addDays(lastDay, 1 - STORY_DAYS);
  const otherKinds = await stageOtherKinds(world, addDays(firstDay, -60));
  let today = firstDay;

  function setDay(day) {
    today = day;
    process.env.GIT_AUTHOR_DATE = process.env.GIT_COMMITTER_DATE = `${day}T06:00:00Z`;
  }
  const git = (...args) => execaSync("git", args, { cwd: root });
  function commit(message, files) {
    for (const [path, text] of Object.entries(files)) {
      mkdirSync(dirname(path), { recursive: true });
      writeFileSync(path, text);
    }
    git("add", "--all");
    git("commit", "--quiet", "--message", message);
  }

  async function claim(name) {
    const url = `https://${name}.test/mcp`;
    const credential = await seal({ url, headers: { authorization: `Bearer ${OWNER_TOKEN}` } }, key.recipient);
    const file = { component: url, proof: "well-known", credential };
    world.endpoints.host(`${name}.test`).files[`/${PROOF_FILE}`] = tokenOf(ClaimFile.parse(file));
    commit(`Claim ${url}`, { [claimPath(dataDir, url)]: stringify(file) });
  }

  function changeRubric() {
    const text = readFileSync(rubricFile, "utf8");
    const version = parseRubric(text, rubricFile).version + 1;
    const about = {
      version,
      date: today,
      title: "HSTS weighs more",
      description: "An invented change, to show how one is recorded.",
    };
    commit("Weigh HSTS at 4", {
      [rubricFile]: text
        .replace(/^version: \d+/m, `version: ${version}`)
        .replace(/(endpoint\.hsts:\s+weight: )\d+/, "$14"),
      [join(root, `changelog/v${version}.mdx`)]:
        `---\n${stringify(about)}---\n\nIn this demo only, [HSTS](/guides/endpoint.hsts/) has a weight of 4.\n`,
    });
  }

  try {
    Object.assign(process.env, world.env, { MCP_TRUST_AGE_KEY: key.identity });
    world.endpoints.authority.trust();
    copyCheckout(root);
    git("init", "--quiet", "--initial-branch=main");
    for (const setting of [
      ["user.name", "mcp-trust demo"],
      ["user.email", "demo@mcp-trust.test"],
      ["commit.gpgSign", "false"],
    ])
      git("config", ...setting);
    setDay(firstDay);
    commit("Start the demo", {
      [join(root, "mcp-trust.yaml")]: stringify({ services: { others: "off" }, site: { demo: true } }),
    });
    const events = await stageStory(world, firstDay, { claim, changeRubric });

    for (let number = 0; number < STORY_DAYS; number++) {
      setDay(addDays(firstDay, number));
      await events[number]?.();
      const { services, ...settings } = world.config();
      const config = Config.parse({ ...settings, services: { ...services, ...otherKinds.services } });
      const network = createNetwork(config);
      const rubricText = readFileSync(rubricFile, "utf8");
      const run = {
        dataDir,
        rubricText,
        rubric: parseRubric(rubricText, rubricFile),
        commit: true,
        tally: {},
        progress: { update() {}, note: say },
      };
      const summaries = await crawl({ ...run, context: { config, network, today } }, WHOLE_CRAWL).finally(() =>
        network.close(),
      );
      for (const summary of summaries) say(summary.split("\n")[0]);
    }
  } finally {
    delete process.env.GIT_AUTHOR_DATE;
    delete process.env.GIT_COMMITTER_DATE;
    await Promise.all([world.close(), otherKinds.close()]);
  }
}
