import { anyOf, type Reading, takes } from "./reading.ts";

const ASSET =
  "(funds?|money|payments?|tokens?|coins?|crypto|assets?|nfts?|eth|ether|btc|bitcoin|sol|sui|usdc|usdt|sats|erc-?(20|721|1155)|native|shares|stocks?|liquidity|collateral|transactions?|tx|zap|bnb|matic|trx|xrp|ton|apt|spl|usd|dollars|positions?|holdings|rewards)";
const MOVES =
  "(send|transfer|swap|bridge|stake|unstake|withdraw|deposit|mint|burn|repay|borrow|lend|supply|redeem|(re|un)?delegate|wrap|unwrap|claim|buy|sell|trade)";
const NAMES_SPENDING =
  anyOf(`${MOVES} _ ${ASSET}, ${ASSET} (transfer|swap|send)$, (place|submit|create|execute|post|new) _ (order|orders|bet|bid|trade|swap|payout|wire|ach)$, (modify|amend|replace|edit) order$, close all positions, liquidate, ^(market|limit|stop) order$, ^order (food|pizza|delivery|products?|items?|ride)$, exercise _ options?,
  (book|reserve) _ (flight|hotel|room|ride|ticket|stay)s?$, (buy|purchase|renew|register) _ (domain|number|credits?|tickets?|label|gift card)s?$,
  (write|execute) (\\S+ )?contract$, contract write, approve (token|erc-?20|spend\\w+), exchange currency, (create|start) subscription$, top ?up, ^(pay|refund|donate) \\w+$,
  (create|make|issue|process|execute|capture|confirm|initiate) (an? )?(refunds?|payments?|payouts?|charges?|transfers?|withdrawals?|purchase)( intent)?$,
  (refunds?|payouts?|charges?|orders?) (create|place)$, (open|close) (\\S+ )?positions?, (add|remove) liquidity, (broadcast|submit) (raw |signed )?(transaction|tx), (complete|confirm|process) (checkout|order|purchase),
  (pay|charge) (order|invoice|bill|card|customer|subscriptions?), (market|limit) (buy|sell), ^(buy|purchase|sell) \\w+$`);
const SAYS_SPENDING =
  anyOf(`(^|and |start )${MOVES}(s|ing)? _ ${ASSET}, ^(place|submit|execute)s? _ (orders?|bets?|trades?|swaps?), (^|manually )pays? (an?|the|for), ^(buy|purchase)s? (an?|the),
  ^(refund|charge)s? (an?|the), ^(issue|process|initiate|make|capture|perform)s? _ (refund|payment|payout|withdrawal|deposit|transfer of funds),
  ^complete\\w* _ (purchase|checkout), ^create a transaction .* send it, ^(deploy|launch|issue)s? a (new )?(token|coin) on, ^(place|create|submit)s? _ (market|limit|stop|buy|sell) orders?,
  ^approves? .* (spender|to spend), ^(automatically )?pays?, (charges|debits) (your|the) _ (card|wallet|account|balance), ^.{0,6}(下单|转账|买入|卖出|退款|付款)`);
const OFFERS_SPENDING =
  /(^|, )(pay|refund|withdraw|stake|(place|create) (order|refund))(,|$)|\bbuy, sell\b|\bplace\b.*\bcancel\b/;
const PAYS = anyOf(`${MOVES}, pay, refund, tip, donate`);
/** Orders and transfers that move no money. */
const NOT_MONEY = anyOf(
  `(build|prepare|encode|decode|unsigned) _ (transactions?|tx|swap), (generate|create)s? _ (link|snippet|url), pay (status|run|slip|period)s?, (sales|work|manufacturing|sort|display|draft|change|return|z) orders?, stock transfer, generate _ tokens, payment request, (payment|checkout) links?, quote, estimate, history, status, fees?, database, sql, simulat\\w+, (push|auth\\w*|access) tokens?`,
);

export function spends(tool: Reading): boolean {
  const { name, lead, verb, looks } = tool;
  if (OFFERS_SPENDING.test(tool.choices) && !looks) return true;
  if (looks || /^(delete|cancel|update)$/.test(verb) || NOT_MONEY.test(`${name}, ${lead.slice(0, 40)}`)) return false;
  // Subscriptions are also to events, and contracts also on paper.
  if (/subscription$/.test(name) && !/\b(customer|plan|price|billing|paypal|stripe)\b/.test(tool.text)) return false;
  return (
    NAMES_SPENDING.test(name) ||
    SAYS_SPENDING.test(lead) ||
    (PAYS.test(name) && takes(tool, /\b(amounts?|lamports|sats)\b/))
  );
}

const DESTROYS = /^(delete|destroy|drop|erase|purge|remove|trash|truncate|wipe)$/;
const NAMES_DELETING = anyOf(
  `(and|or) (delete|remove), (rm|rmdir|del|hdel|xdel|prune|flushdb|flushall|expunge)$, ^(forget|prune|unlink file), git clean, uninstall, flush all, terminate _ instances?,
  (clear|empty) _ (values|range|data|document|history|memory|memories|trash|table|collection|index|database|logs?|all|graph|scene|canvas)`,
);
const SAYS_DELETING = anyOf(
  `^(delete|destroy|erase|purge|wipe)s?, ^(clear|remove)s? all, (permanently|irreversibly) (delet|remov|eras|destroy)(e|es|s)?, ^(elimina|borra|supprime|exclui|deleta|lösch)\\w{0,2}, (削除|삭제)(します|する|합니다)?$, ^(clear|empt)(s|y|ies)? _ (rows|values|data|contents?|history|messages|trash), ^\\w+ \\(delete\\), ^.{0,8}(?<![被已])(删除|清空|销毁|削除)`,
);
const AMONG_ITS_JOBS =
  /(, |\/|\bor |\band )(delete|drop|deleting)\b|\bdeletes?(, |\/| or )|, (or |and )?deletes\b|^crud\b/;
/** Taking a mark off something, or a member out of a group, leaves the thing itself. */
const ONLY_DETACHES =
  anyOf(`remove _ (tags?|labels?|reactions?|background|bg|breakpoints?|watch|liquidity|collateral|watermark|assignees?|duplicates|imports|filters?),
  remove _ (members?|participants?|roles?|timeout|sub issue|links?|collaborators?|reviewers?|followers?|dependency), remove _ from (?!volume|disk|storage|database|memory|index), drag, (browser|mouse) drop, drop ?(down|off), cache clear, clear _ cache`);

export function deletes({ name, lead, text, verb, looks, choices }: Reading): boolean {
  const areHttpMethods = /\bpost\b/.test(choices) && /\b(put|patch)\b/.test(choices);
  const onlyFilters = /^(get|list|search|check)$/.test(verb);
  if (/\b(delete|destroy|purge|drop)\b/.test(choices) && !areHttpMethods && !onlyFilters) return true;
  if (looks || ONLY_DETACHES.test(name)) return false;
  // A name such as `untrash` or `kick` says more than the "removes" of its description.
  const isItsOwnVerb = name.split(" ").includes(verb);
  if (
    (DESTROYS.test(verb) && (isItsOwnVerb || /\b(permanent|delet|files?\b)/.test(text.slice(0, 200)))) ||
    NAMES_DELETING.test(name) ||
    SAYS_DELETING.test(lead)
  )
    return true;
  if (/^reset/.test(verb) && /\b(be lost|lose)\b/.test(text)) return true;
  return AMONG_ITS_JOBS.test(lead) && !/\b(sql|quer(y|ies)|http|drag|not?|never|monitor|watch)\b/.test(lead);
}

const SECRET =
  "(secrets?|passwords?|credentials?|mnemonics?|passphrase|(recovery|backup) codes?|kubeconfig(?! context)|seed phrase|connection string|totp|key ?pairs?|(api|access|private|secret|ssh|service account|signing|setup|encryption|publishable|deploy|provisioning|license|licence|gpg|pgp|kms|auth|account|app|client) ?keys?|(api|access|auth|authentication|oauth2?|bearer|refresh|session|service|jwt|personal|agent|app|bot|login|id) ?tokens?)";
const NAMES_SECRET = anyOf(
  `${SECRET}, (get|set|list|export|import) (all |browser )?cookies?, browser add cookie, cookies? (get|set|list), key ?vault, vault (read|write|kv), (reveal|rotate|regenerate|roll) _ (keys?|tokens?),
  (get|list|set|update|create|add|export|print) (all )?(env|env vars?|environment variables?|config vars?)$, (create|generate|import|export) (\\S+ ){0,2}wallet$,
  ^(get|create|generate|revoke|refresh) token$, (create|generate|sign) jwt`,
);
const SAYS_SECRET =
  anyOf(`^(get|list|read|retrieve|fetch|return|reveal|create|generate|regenerate|issue|set|store|save|update|change|reset|rotate|refresh|revoke|delete|export|send|add|manage|import|remove|mint|obtain|decrypt)(s|es)? ((?!with |using |by |for |from |via |.?requires |if |whether |to |in |that |about )\\S+ ){0,4}${SECRET},
  ^(return|print|dump|list|set|get)s? (all )?environment variables, exchanges? _ for _ ${SECRET}, ^configures? _ credentials, ^generates? .* key ?pair, securestring,
  ^(get|read|retrieve|create|update)s? .*(1password|bitwarden|keepass|lastpass|keychain|password manager), (修改|重置|获取|创建|生成).{0,10}(密码|密钥|凭证|令牌)`);
/** These use a credential, or tell of one, without showing or changing it. */
const ONLY_ABOUT = anyOf(
  `scanning, section, schema, types?, polic(y|ies), strength, usage, scopes?$, status, info(rmation)? about, details and, validate, verify, check, test, login, (with|by|using) ${SECRET}`,
);

export function handlesSecrets({ name, lead }: Reading): boolean {
  if (ONLY_ABOUT.test(name)) return false;
  // A bare "token" is as often a coin.
  if (/^\w+ token$/.test(name) && /\b(price|coin|erc-?20|chain|contract|mint|symbol)\b/.test(lead)) return false;
  return (NAMES_SECRET.test(name) || SAYS_SECRET.test(lead)) && !/\b(information about|details and usage)\b/.test(lead);
}
