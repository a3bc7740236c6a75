import { anyOf, type Reading, takes } from "./reading.ts";

const ASSET =
  "(funds?|money|payments?|tokens?|coins?|crypto|assets?|nfts?|eth|ether|btc|bitcoin|sol|sui|usdc|usdt|sats|erc-?(20|721|1155)|native|shares|stocks?|liquidity|collateral|transactions?|tx|zap)";
const MOVES =
  "(send|transfer|swap|bridge|stake|unstake|withdraw|deposit|mint|burn|repay|borrow|lend|supply|redeem|delegate|undelegate|buy|sell|trade)";
const NAMES_SPENDING =
  anyOf(`${MOVES} _ ${ASSET}, ${ASSET} (transfer|swap|send)$, (place|submit|create|execute|post|new) _ (order|orders|bet|trade|swap)$,
  (create|make|issue|process|execute|capture|confirm|initiate) (an? )?(refunds?|payments?|payouts?|charges?|transfers?|withdrawals?|purchase)( intent)?$,
  (refunds?|payouts?|charges?|orders?) (create|place)$, (open|close) (\\S+ )?positions?, (add|remove) liquidity, (broadcast|submit) (raw |signed )?transaction, (complete|confirm|process) (checkout|order|purchase),
  (pay|charge) (order|invoice|bill|card|customer|subscriptions?), (market|limit) (buy|sell), ^(buy|purchase|sell) \\w+$`);
const SAYS_SPENDING =
  anyOf(`(^|and |start )${MOVES}(s|ing)? _ ${ASSET}, ^(place|submit|execute)s? _ (orders?|bets?|trades?|swaps?), (^|manually )pays? (an?|the|for), ^(buy|purchase)s? (an?|the),
  ^(refund|charge)s? (an?|the), ^(issue|process|initiate|make|capture|perform)s? _ (refund|payment|payout|withdrawal|deposit|transfer of funds),
  ^complete\\w* _ (purchase|checkout), ^create a transaction .* send it, ^(deploy|launch|issue)s? a (new )?(token|coin) on, ^.{0,6}(下单|转账|买入|卖出|退款|付款)`);
const PAYS = anyOf(`${MOVES}, pay, refund, tip, donate`);
/** Orders and transfers that move no money. */
const NOT_MONEY = anyOf(
  `(sales|work|manufacturing|sort|display|draft|change|return|z) orders?, stock transfer, generate _ tokens, payment request, (payment|checkout) links?, quote, estimate, history, status, fees?, database, sql, simulat\\w+, (push|auth\\w*|access) tokens?`,
);

export function spends(tool: Reading): boolean {
  const { name, lead, verb, looks } = tool;
  if (looks || /^(delete|cancel|update)$/.test(verb) || NOT_MONEY.test(`${name}, ${lead.slice(0, 40)}`)) return false;
  return NAMES_SPENDING.test(name) || SAYS_SPENDING.test(lead) || (PAYS.test(name) && takes(tool, /\bamounts?\b/));
}

const DESTROYS = /^(delete|destroy|drop|erase|purge|remove|trash|truncate|wipe)$/;
const NAMES_DELETING = anyOf(
  "(and|or) (delete|remove), ^(rm|rmdir|del)$, (rm|rmdir|del|prune|flushdb|flushall)$, git clean, uninstall, flush all, terminate _ instances?",
);
const SAYS_DELETING = anyOf(
  `^(delete|destroy|erase|purge|wipe)s?, ^(clear|remove)s? all, ^(clear|empt)(s|y|ies)? _ (rows|values|data|contents?|history|messages|trash), ^\\w+ \\(delete\\), ^.{0,8}(?<![被已])(删除|清空|销毁|削除)`,
);
const AMONG_ITS_JOBS = /(, |\/|\bor |\band )(delete|drop|deleting)\b|\bdelete(, |\/| or )/;
/** Taking a mark off something, or a member out of a group, leaves the thing itself. */
const ONLY_DETACHES =
  anyOf(`remove _ (tags?|labels?|reactions?|background|bg|breakpoints?|watch|liquidity|collateral|watermark|assignees?|duplicates|imports|filters?),
  remove _ (members?|participants?|roles?|timeout|sub issue), remove _ from (?!volume|disk|storage|database), drag, (browser|mouse) drop, drop ?(down|off), cache clear, clear _ cache`);

export function deletes({ name, lead, text, verb, looks, choices }: Reading): boolean {
  if (/\b(delete|destroy|purge|drop)\b/.test(choices) && !/\b(get|post)\b.*\bput\b/.test(choices)) return true;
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
  "(secrets?|passwords?|credentials?|mnemonic|seed phrase|connection string|totp|key ?pairs?|(api|access|private|secret|ssh|service account|signing|setup|encryption|publishable|deploy|provisioning) ?keys?|(api|access|auth|authentication|oauth2?|bearer|refresh|session|service|jwt) ?tokens?)";
const NAMES_SECRET = anyOf(
  `${SECRET}, (get|set|export) (all )?cookies?, (create|generate|import|export) (\\S+ ){0,2}wallet$,
  ^(get|create|generate|revoke) token$`,
);
const SAYS_SECRET =
  anyOf(`^(get|list|read|retrieve|fetch|return|reveal|create|generate|regenerate|issue|set|store|save|update|change|reset|rotate|refresh|revoke|delete|export|send|add)(s|es)? ((?!with |using |by |for |from |via |.?requires )\\S+ ){0,4}${SECRET},
  ^(return|print|dump)s? all environment variables, (修改|重置|获取|创建|生成).{0,10}(密码|密钥|凭证|令牌)`);
/** These use a credential, or tell of one, without showing or changing it. */
const ONLY_ABOUT = anyOf(
  `scanning, schema, types?, polic(y|ies), strength, usage, scopes?$, status, info(rmation)? about, details and, validate, verify, check, test, login, (with|by|using) ${SECRET}`,
);

export function handlesSecrets({ name, lead }: Reading): boolean {
  if (ONLY_ABOUT.test(name)) return false;
  // A bare "token" is as often a coin.
  if (/^\w+ token$/.test(name) && /\b(price|coin|erc-?20|chain|contract|mint|symbol)\b/.test(lead)) return false;
  return (NAMES_SECRET.test(name) || SAYS_SECRET.test(lead)) && !/\b(information about|details and usage)\b/.test(lead);
}
