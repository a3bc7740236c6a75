// What the search knows of English beyond stems.
import { termOf } from "./words.ts";

const termsOf = (text: string) => text.trim().split(/\s+/).map(termOf);

/** How a need is phrased, and not what is needed. These count for little, however rare they are in listings. */
export const FILLER = new Set(
  termsOf(`want need like please something anything anyone somebody thing stuff way one let allow enable help able give
    get make put take keep go use using work look looking find see show tell know ask check try turn set pull grab talk
    interact integrate integration connect connector access manage handle support tool plugin service app ai agent
    assistant llm claude cursor chatgpt best good great simple easy easily quick quickly new latest current recent
    really just also still even always never many much lot another every without via inside within across directly
    automatically mean means say says happen create update add list read run info information stay`),
);

/** The words of a group mean the same. After ">" come narrower words, which answer it but not the reverse. */
const GROUPS = `postgres postgresql, mongo mongodb, k8s kubernetes, db database,
  nosql > mongodb redis dynamodb cassandra, note > notion obsidian, wiki > notion confluence, js javascript, ts typescript, golang go,
  mssql sqlserver, repo repository, docs documentation, auth authentication authorization login signin > oauth,
  email mail > gmail imap smtp inbox outlook, calendar > caldav, picture photo image pic, movie film, song music,
  website webpage site > web url page, internet online > web, scrape scraper crawl crawler, todo task > todoist,
  spreadsheet > excel xlsx sheets, slides presentation deck > powerpoint pptx, tweet twitter, tts > speech,
  voice speech, transcribe transcription transcript, subtitle caption > transcript, remember recall > memory,
  crypto cryptocurrency, stock equity > ticker, fx forex, money > finance payment, pay payment, bill invoice,
  paper > arxiv pubmed, academic scholarly scientific, vulnerability cve vuln, bug > issue error, ticket issue,
  chart graph plot, diagram flowchart > mermaid, computer laptop > local desktop, folder directory > filesystem,
  file > filesystem, terminal shell > cli command, phone mobile > android ios, iphone ios, mac macos, car vehicle,
  plane airline > flight, trip travel, hotel accommodation lodging, train rail railway, bus > transit, law legal,
  medical medicine clinical > health, drug medication, workout exercise fitness, food > recipe nutrition,
  cook > recipe, dinner lunch eat > meal restaurant, soccer football, job career > hiring, house > property, shop store > ecommerce,
  buy purchase, math mathematics maths, calculate calculator compute, timezone tz, directions > route,
  meeting appointment, draw > generate diagram, cert certificate, ssl tls, licence license, colour color,
  param parameter argument, dep dependency, config configuration, env environment, delete remove, fix repair,
  big large huge, wrong incorrect false mistaken, score rating grade, zero 0, old outdated obsolete, begin start startup`;

/** For a term, the others that may stand in for it. */
export const SYNONYMS = new Map<string, string[]>();
for (const group of GROUPS.split(",")) {
  const [same = [], narrower = []] = group.split(">").map(termsOf);
  for (const term of same) {
    SYNONYMS.set(term, [...(SYNONYMS.get(term) ?? []), ...same.filter((other) => other !== term), ...narrower]);
  }
}
