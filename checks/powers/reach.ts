import { anyOf, type Reading, takes, takesText } from "./reading.ts";

const ENGINE =
  "(web|internet|google|bing|duckduckgo|ddg|brave|baidu|tavily|searxng|serper|kagi|perplexity|exa|serp|serpapi|yandex|firecrawl|jina|linkup|sogou|online)";
const NAMES_WEB_SEARCH = anyOf(
  `${ENGINE} (news |images? |videos? |text )?search, search (the )?${ENGINE}( images| news)?$, websearch, deep (research|search), serp, (browser|web) (agent|task), web ?fetch, ^search engine`,
);
const SAYS_WEB_SEARCH =
  anyOf(`(search|research)(es|ing)? (on |across |from )?(the )?(live |open |entire )?(web|internet), search engine results, (web|internet) (research|search|content using|results), search\\w* .*(from|on|across) the (web|internet), search and _ from web ?pages,
  (ウェブ|web|웹) ?(検索|검색), (百度|必应|谷歌|全网)搜索, 搜索(互联网|网页|网络|引擎), web-grounded,
  ^(conduct|perform)s? .*(deep|comprehensive).* research,
  (^|an? |performs? |executes? |\\w-\\w+ |(general|powerful) )${ENGINE} (news |images? |videos? )?search(es)?,
  ^search(es)? (google|bing|duckduckgo|baidu)(?! (?!and|for|search)), (using|real-time) ${ENGINE} search,
  search(es)? .*(using|with|via) (the )?(duckduckgo|bing|brave|tavily|searxng|google(?! (?!search))), (联网|网络|网页|互联网)搜索`);
const OTHER_SEARCH = anyOf("search console, search ads, search volume, search plan, feedback, history, suggestions");
const ADDRESS =
  /^((start|target|page|web|website|site|webpage|source|pdf|feed|rss|swagger|document|article|paper|image|img|audio|video|media|file|input|spec|openapi|sitemap|seed) )?urls?( to \w+)?$|^(website|link|url ?[12ab]|url list|(file )?path or url|url or (file )?path)$/;
const SAYS_FETCH =
  anyOf(`(fetch|scrap|crawl|navigat|visit|open|download|read|retriev|extract|convert|analy[sz]|ingest|test|audit|screenshot|captur|pars|summariz|scan|map|compar|render|load|brows|import|transcrib|enumerat)(s|e|es|ing)? (\\S+ ){0,8}(urls?|web ?pages?|web ?sites?),
  (fetch|scrap|retriev)\\w* _ (html|rss|web content), headless browser,
  (make|send|perform|execute)s? _ (http|https|get|post|put|patch|delete) (\\w+ )?requests?, (for|of|from) (any|an?|the) (given |specified |provided |specific )?(url|web ?page),
  (from|of) (any|an?) (\\w+ )?web ?site, ^(scrape|crawl)s? (an?|the|any|multiple|content|data), (抓取|爬取|获取|访问).{0,8}(网页|url)`);
const REQUESTS = anyOf(
  "http, curl, (using|by|via) url, scrape, crawl, navigate, (make|api|send) request, (new|open|create) (tab|page), tabs?, from url",
);
/** An address that is only kept or taken apart, or that must be of one service. */
const NOT_OPEN =
  anyOf(`(add|create|register|update) _ webhooks?, bookmarks?, shorten, encode, decode, (de)?fang, qr, parse url, (un)?block, reputation, lookup url, url (report|analysis),
  confluence, airbnb, arxiv, pinterest, douyin, xiaohongshu, 抖音, 小红书, スプレッドシート, by (its )?(id or url|url or id), sign, signature, youtube, subtitles?, transcripts?, linkedin,
  instagram, tiktok, twitter, tweet, reddit, amazon, github, figma, spotify, bilibili, facebook, notion, slack, jira, sentry, spreadsheet, (a|of|for) video, video (info|chapters), repository, wayback, url-\\w+,
  (requires a valid|structured) _ (url|data), (auth\\w*|download|upload|signed|presigned|current|share|tracking) (page )?urls?, (get|gets|retrieve) (the |a )?urls? (from|for|of)`);
const KEEPS = /^(add|create|update|set|delete|remove|insert|edit|list|send|publish|upload|submit|replace|post|store)$/;

export function browses(tool: Reading): boolean {
  const { name, lead, verb, parameters } = tool;
  const said = `${name}, ${lead}`;
  if ((NAMES_WEB_SEARCH.test(name) || SAYS_WEB_SEARCH.test(lead)) && !OTHER_SEARCH.test(said)) return true;
  if (NOT_OPEN.test(`${name}, ${lead.slice(0, 70)}`)) return false;
  if (KEEPS.test(verb) && !REQUESTS.test(name) && !/\b(http|from an? (\w+ )?url)\b/.test(lead)) return false;
  if (takesText(tool, ADDRESS) && !/\btools$/.test(name))
    return (
      !takes(tool, ADDRESS, NOT_OPEN) &&
      !takes(tool, ADDRESS, /\b(server|instance)\W*(url)?\W*$/) &&
      !/\b(register|unregister|connect|tunnel)\b/.test(name)
    );
  if (takes(tool, /^(data|source|input)$/, /^(the |an? )?url\b/)) return true;
  return SAYS_FETCH.test(lead) && (parameters.length === 0 || takes(tool, /url|target|input/));
}

const MESSAGE = `(e?-?mails?|messages?|msg|sms|mms|dms?|texts?|chats?|notifications?|invit(e|es|ations?)|tweets?|comments?|repl(y|ies)|posts?|toots?|casts?|newsletters?|campaigns?|announcements?|drafts?|reminders?|e?invoices?|webhooks?|fax|letters?|postcards?|envelopes?|alerts?|whatsapp|broadcasts?|inmail|(connection|friend|signature) requests?)`;
const POSTED =
  "(comments?|repl(y|ies)|posts?|tweets?|messages?|discussion|(request|pr) (review|thread|note)|(issue|discussion) note|toot|cast|status update|answer to question)";
const NAMES_SENDING =
  anyOf(`(send|forward|broadcast) _ ${MESSAGE}, ${MESSAGE} (send|reply|forward), (create|add|post|submit|publish|write|schedule) _ ${POSTED}$,
  send (image|file|voice|video|audio|photo|media|document|location|poll|sticker)s?$, ${POSTED} (create|add|post|write)$, reply (to|all), ^(reply|tweet|retweet)$,
  comment on, respond to (review|comment|message|ticket), (create|post) _ tweet thread, ^(\\S+ )?notify, (gmail|slack|telegram|discord|whatsapp|smtp) (send|post)$, post to, (re|quote )(tweet|post)$, share _ (with|file|document|board|folder), (create|add) _ invitation$,
  (send|request) _ signatures?, submit _ (contact form|inquiry|review), invite _ (users?|members?|to), (make|place|create) (outbound |phone )call, publish _ (entry|entries|article|page|site|items?|video|story)$, sites? publish`);
const SAYS_SENDING =
  anyOf(`(^|and )(send|forward|broadcast|push)(s|es)? _ ${MESSAGE}, ^(post|publish|submit|leave|add|create|schedule|share)s? _ (comments?|repl(y|ies)|posts?|tweets?),
  ^(post|publish)(s|es)? _ (message|status|article|update|note), ^(reply|replies|comments?) (to|on), ^(make|place|initiate|start)s? _ (phone|outbound|voice) call, ^(invite|notif)(s|y|ies)? _ (users?|members?|people|person|someone|team|group|collaborators?), ^(e-?mail|text|message)s? (an?|the) (user|customer|contact),
  ^(post|publish|share)s? .*(to|on) (x|twitter|linkedin|facebook|instagram|bluesky|mastodon|threads|reddit|slack|medium|wordpress), (and|or) (automatically )?sends? (it|them|an? ${MESSAGE}),
  ^(envía|envia|envoie|enviar|envoyer) _ (mensaje|mensagem|message|correo|e-?mail), (メッセージ|メール|메시지|메일).{0,6}(送信|投稿|전송|발송), ^publish\\w* .*(live|public|visible),
  ^sends? .* to (an? |the )?(\\S+ ){0,2}(phone|channel|group|chat|recipients?|contact|telegram|company|client|customer)s?, ^sends? .* (via|by) (e-?mail|sms),
  ^(?!.{0,4}撤回).{0,24}(?<![已内])(发送|回复|发布).{0,10}(消息|邮件|短信|通知|评论|笔记)`);
const OFFERS_SENDING = /(^|, )(send|reply|forward|(send|post) (message|email|sms)|(add|create) comment)(,|$)/;
const IS_CORRESPONDENCE = anyOf(`${MESSAGE}, gmail, slack`);
/** A model or a queue is not another person, and a draft or a template reaches nobody. */
const NOT_TO_PEOPLE =
  anyOf(`a2a, to (an? |the )?(\\S+ )?(agent|model|llm|assistant|queue|topic|exchange|console|ai|bot|chatgpt|claude|gemini|openai|gpt), assistant message, ai stack, llm, sqs, redis, one agent, local ai, kafka, mqtt, pub/?sub,
  websocket, http, post request, (create|save|update)s? _ (drafts?|templates?), (system|desktop) notification, (dis)?assembly, ida, pseudocode, decompil\\w+, prompt,
  transactions?, reaction$, desktop ui, test ping, chat completion, ^(log|generate|draft)s?, cell comment, (to|in) _ (docx|word document)`);

export function sends(tool: Reading): boolean {
  const { name, lead, verb, looks, choices } = tool;
  if (OFFERS_SENDING.test(choices) && IS_CORRESPONDENCE.test(`${name}, ${lead}, ${choices}`)) return true;
  if (looks || /^(delete|remove|update|edit|cancel|set)$/.test(verb)) return false;
  const isForPeople = ![name, lead.slice(0, 70)].some((words) => NOT_TO_PEOPLE.test(words));
  const isAddressed =
    verb === "send" &&
    takes(tool, /^(to|recipients?|phone( number)?|chat id)$/) &&
    !takes(tool, /amount|value|token address/);
  return (NAMES_SENDING.test(name) || SAYS_SENDING.test(lead) || isAddressed) && isForPeople;
}
