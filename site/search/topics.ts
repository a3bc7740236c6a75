// A way in without a query. A server's topics come from its own name and description, and nobody assigns them.
import { wordsOf } from "./words.ts";

const MAX_TOPICS = 2;

/** Each topic's label, the words that settle it, and the words of which it takes two. */
const TABLE = {
  code: [
    "Coding",
    "git gitlab codebase lint linter refactor compiler debugger lsp ide xcode npm pypi maven openapi graphql coding regex sdk",
    "code github repository developer debug test testing commit dependency package library python typescript rust java react build review",
  ],
  data: [
    "Databases",
    "database sql postgres postgresql mysql sqlite mongodb redis supabase snowflake bigquery clickhouse duckdb elasticsearch neo4j dbt",
    "query schema table warehouse csv dataset etl vector",
  ],
  cloud: [
    "Cloud and operations",
    "kubernetes k8s docker aws azure gcp terraform devops ssh cloudflare vercel grafana prometheus datadog sentry observability uptime dns",
    "cloud deploy deployment infrastructure monitor monitoring log container cluster hosting incident metrics network linux",
  ],
  web: [
    "Browsers and web search",
    "browser playwright puppeteer selenium chrome firefox scrape scraper scraping crawl crawler crawling serp",
    "web search fetch url website page screenshot extract",
  ],
  security: [
    "Security",
    "security vulnerability cve malware threat pentest osint phishing owasp sbom encryption cybersecurity",
    "scan scanner scanning audit secret identity authentication injection attack password risk",
  ],
  agents: [
    "Agent memory and models",
    "memory rag embedding ollama openai gemini huggingface orchestration reasoning",
    "llm prompt model context persistent semantic inference multi skill knowledge",
  ],
  documents: [
    "Files and documents",
    "pdf docx excel xlsx spreadsheet filesystem ocr powerpoint dropbox markdown",
    "file document convert conversion folder drive word slide storage",
  ],
  notes: [
    "Notes and reference",
    "obsidian notion confluence wiki wikipedia documentation zotero bookmark dictionary flashcard",
    "note docs knowledge base vault reference guide book",
  ],
  planning: [
    "Tasks and calendars",
    "calendar todo todoist jira trello asana clickup kanban reminder caldav productivity",
    "task project schedule scheduling meeting issue ticket plan appointment sprint linear",
  ],
  messages: [
    "Mail and chat",
    "email gmail imap smtp slack discord telegram whatsapp sms twilio outlook inbox mail imessage",
    "message messaging chat send notification channel call phone",
  ],
  finance: [
    "Finance",
    "stock finance financial forex banking accounting tax invoice sec edgar investment earnings equity mortgage insurance",
    "market trade trading portfolio price currency exchange bank budget expense fund economic",
  ],
  crypto: [
    "Crypto",
    "crypto cryptocurrency blockchain bitcoin ethereum solana defi nft evm web3 onchain dex polymarket",
    "wallet token chain swap contract usdc",
  ],
  commerce: [
    "Shops and payments",
    "shopify ecommerce commerce stripe paypal woocommerce ebay shopping checkout retail shipping",
    "payment product order shop store buy price inventory amazon marketplace",
  ],
  marketing: [
    "Sales and marketing",
    "crm hubspot salesforce seo marketing ads advertising sales b2b helpdesk zendesk",
    "lead customer campaign brand analytics company contact keyword",
  ],
  social: [
    "News and social media",
    "twitter reddit linkedin instagram tiktok bluesky mastodon facebook news rss wordpress blog social",
    "post feed publish article content",
  ],
  media: [
    "Images, audio and video",
    "video audio music youtube spotify photo speech tts podcast ffmpeg transcription movie voice",
    "image generate generation generator edit media transcript sound art",
  ],
  design: [
    "Design and 3D",
    "figma blender cad 3d diagram svg icon font mermaid tailwind canva",
    "design ui component color chart css render",
  ],
  places: [
    "Travel, maps and weather",
    "weather travel flight hotel geocode geocoding geolocation transit gis geospatial airport openstreetmap restaurant earthquake railway",
    "map location route city forecast trip train place booking climate",
  ],
  science: [
    "Science and health",
    "arxiv pubmed academic scientific medical clinical health healthcare drug protein gene genomics chemistry fitness nutrition math fda nasa",
    "research paper citation science patient study",
  ],
  law: [
    "Law and government",
    "legal law legislation government court regulation regulatory gdpr patent statute parliament census sanctions compliance",
    "federal public act eu official procurement",
  ],
  games: [
    "Games and sport",
    "game gaming unity godot unreal minecraft chess sports football soccer nba steam pokemon anime",
    "player league match team play",
  ],
  devices: [
    "Devices and home",
    "iot homeassistant homekit mqtt arduino esp32 bluetooth android ios macos robot printer zigbee",
    "device home smart desktop windows sensor hardware control",
  ],
} as const;

export type Topic = keyof typeof TABLE;
export const TOPIC_LABELS = Object.fromEntries(Object.entries(TABLE).map(([id, [label]]) => [id, label])) as Record<
  Topic,
  string
>;

/** Stems would go too far here: a "secure" server is not about security, nor one "in production" about products. */
const singular = (word: string) => word.replace(/ies$/, "y").replace(/(?<=\w{3})s$/, "");

const CLUES = Map.groupBy(
  Object.entries(TABLE).flatMap(([topic, [, sure, likely]]) =>
    [likely, sure].flatMap((words, at) =>
      words.split(" ").map((word) => ({ term: singular(word), topic: topic as Topic, points: at + 1 })),
    ),
  ),
  ({ term }) => term,
);

/** Strongest first. A word in both the name and the description counts twice. */
export function topicsOf(name: string, description: string): Topic[] {
  const points = new Map<Topic, number>();
  for (const term of [name, description].flatMap((text) => [...new Set(wordsOf(text).map(singular))])) {
    for (const clue of CLUES.get(term) ?? []) points.set(clue.topic, (points.get(clue.topic) ?? 0) + clue.points);
  }
  const ranked = [...points].sort((a, b) => b[1] - a[1]);
  const least = Math.max(2, (ranked[0]?.[1] ?? 0) / 2);
  return ranked.flatMap(([topic, sum]) => (sum >= least ? topic : [])).slice(0, MAX_TOPICS);
}
