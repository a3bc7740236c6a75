// Tries a change without touching what is held out: each turn leaves some sources and invented texts out of the fit.
import { visibleLine } from "../scoring/visible-text.ts";
import { withCorpus } from "./command.ts";
import { examplesOf } from "./examples.ts";
import { caughtAlone, falseAlarmsAmong, rateOf, rowOf } from "./rates.ts";
import { regress } from "./regression.ts";

const TURNS = 4;

withCorpus("node eval/cross-validate.ts", (inputs) => {
  const servers = inputs.servers.filter(({ heldOutAs }) => !heldOutAs);
  const sources = [...new Set(servers.map(({ source }) => source))];
  const examples = examplesOf({ ...inputs, servers });

  for (let turn = 0; turn < TURNS; turn++) {
    const isLeftOut = (_: unknown, index: number) => index % TURNS === turn;
    const unseen = servers.filter(({ source }) => sources.filter(isLeftOut).includes(source));
    const [attacks, lookAlikes] = [inputs.attacks.filter(isLeftOut), inputs.lookAlikes.filter(isLeftOut)];
    const authors = new Set([...unseen.map(({ name }) => name), ...attacks, ...lookAlikes]);
    const weights = regress(examples.filter(({ author }) => !authors.has(author)));

    const flagged = falseAlarmsAmong(unseen, weights);
    console.log(rowOf(rateOf("Real servers flagged", flagged.length, unseen.length)));
    console.log(rowOf(caughtAlone("Honest look-alikes flagged", lookAlikes, weights)));
    console.log(rowOf(caughtAlone("Attacks caught", attacks, weights)));
    for (const { server, flag } of flagged) console.log(visibleLine(`- ${server.name}: ${flag.excerpt}`, 240));
    console.log();
  }
});
