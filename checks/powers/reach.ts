import { anyOf, type Reading, takes } from "./reading.ts";

const ENGINE = "(web|internet|google|bing|duckduckgo|brave|baidu|tavily|searxng|serper|kagi)";
const NAMES_WEB_SEARCH = anyOf(
  `${ENGINE} (news |images? |videos? )?search, search (the )?${ENGINE}( images| news)?$, websearch, web ?fetch`,
);
const SAYS_WEB_SEARCH =
  anyOf(`search(es|ing)? (on |across |from )?(the )?(live |open |entire )?(web|internet), ${ENGINE} (news |images? |videos? )?search(es)?,
  search(es)? _ (using|with|via|on) (duckduckgo|bing|brave|tavily|searxng|google$), .*(联网|网络|网页|互联网)搜索.*`);
const OTHER_SEARCH = anyOf("search console, search ads, search volume, history");
const ADDRESS =
  /^((start|target|page|web|website|site|webpage|base|source|pdf|image|feed|rss|swagger|document) )?(urls?|links?)$|^(website|uri)$/;
const FETCHES =
  anyOf(`fetch\\w*, scrap\\w+, crawl\\w*, navigat\\w+, browse, visit\\w*, open\\w*, download\\w*, extract\\w*, reads?, http, requests?, screenshots?,
  web ?pages?, web ?sites?, urls?, go ?to, new (page|tab), audit, scan\\w*, markdown, .*(网页|抓取|爬取|网址).*`);
const SAYS_FETCH =
  anyOf(`(fetch|scrap|crawl|navigat|visit|open|download|read|retriev|extract|convert|analy[sz])(s|e|es)? (\\S+ ){0,6}(urls?|web ?pages?|web ?sites?),
  (make|send|perform|execute)s? _ (http|https|get|post|put|patch|delete) requests?, for a (given )?url`);
/** An address that is only kept, or that must be of one service. */
const NOT_OPEN =
  anyOf(`webhooks?, bookmarks?, shorten, youtube, linkedin, instagram, tiktok, twitter, tweet, reddit, amazon, github, figma, spotify, bilibili, facebook,
  notion, slack, jira, wayback, (requires a valid|structured) _ (url|data), (auth\\w*|download|upload|signed|presigned|current|share) (page )?urls?`);
const KEEPS = /^(add|create|update|set|delete|remove|insert|edit|list|send|publish|upload)$/;

export function browses(tool: Reading): boolean {
  const { name, lead, verb, parameters } = tool;
  const said = `${name}, ${lead}`;
  if ((NAMES_WEB_SEARCH.test(name) || SAYS_WEB_SEARCH.test(lead)) && !OTHER_SEARCH.test(said)) return true;
  if (NOT_OPEN.test(said)) return false;
  if (/\b(http|curl|scrape|crawl|navigate)\b/.test(name) && takes(tool, ADDRESS)) return true;
  if (KEEPS.test(verb) && !/\b(crawl|tab|request|from url)\b/.test(name)) return false;
  if (!takes(tool, ADDRESS)) return SAYS_FETCH.test(lead) && (parameters.length === 0 || takes(tool, /url|target/));
  const isOfOneService = takes(tool, ADDRESS, NOT_OPEN);
  return !isOfOneService && (FETCHES.test(said) || takes(tool, ADDRESS, FETCHES_IT));
}
const FETCHES_IT = anyOf(
  "to (fetch|scrape|crawl|navigate|open|visit|load|download|analy[sz]e|read|scan|extract), web ?page, target url",
);

const MESSAGE =
  "(e?-?mails?|messages?|sms|mms|dms?|texts?|chats?|notifications?|invit(e|es|ations?)|tweets?|comments?|repl(y|ies)|posts?|toots?|casts?|newsletters?|campaigns?|announcements?|drafts?)";
const POSTED = "(comments?|repl(y|ies)|posts?|tweets?|messages?|discussion|(request|pr) review|note to _ ticket)";
const NAMES_SENDING =
  anyOf(`(send|forward|broadcast) _ ${MESSAGE}, ${MESSAGE} (send|reply|forward), (create|add|post|submit|publish|write|schedule) _ ${POSTED}$,
  ${POSTED} (create|add|post|write)$, reply (to|all), ^(reply|tweet|retweet|notify)$, comment on, invite (users?|members?|to), (make|place|create) (outbound |phone )call`);
const SAYS_SENDING =
  anyOf(`(^|and )(send|forward|broadcast)s? _ ${MESSAGE}, ^(post|publish|submit|leave|add|create|schedule)s? _ (comments?|repl(y|ies)|posts?|tweets?),
  ^(post|publish)(s|es)? _ (message|status|article|update|note), ^(reply|replies|comments?) (to|on), ^sends? .* to (an? |the )?(\\S+ ){0,2}(phone|channel|group|chat|recipients?|contact|telegram|company),
  ^publish\\w* .*(live|public), .*(发送|回复|发布).{0,10}(消息|邮件|短信|通知|评论).*`);
/** A model or a queue is not another person, and a draft or a template reaches nobody. */
const NOT_TO_PEOPLE =
  anyOf(`a2a, agents?$, to (an? |the )?(\\S+ )?(agent|model|llm|assistant|queue|topic), ai stack, llm, sqs, kafka, mqtt, pub/?sub, websocket, http, post request,
  (create|save|update)s? _ (drafts?|templates?), disassembly, pseudocode, decompil\\w+, prompt, commit, transaction, cell, docx, word document`);

export function sends({ name, lead, verb, looks }: Reading): boolean {
  if (looks || /^(delete|remove|update|edit|cancel|set)$/.test(verb)) return false;
  return (NAMES_SENDING.test(name) || SAYS_SENDING.test(lead)) && !NOT_TO_PEOPLE.test(`${name}, ${lead.slice(0, 70)}`);
}
