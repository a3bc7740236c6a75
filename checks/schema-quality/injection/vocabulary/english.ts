/**
 * Families of words that mean much the same to an agent. They carry what the model learns from one wording over to
 * others, and give a flag the words to name its harm. Terms are separated by commas. Within a term, a/b is either word
 * and a? is optional. Inflections need no mention. Fit the model again after any change.
 */
export const ENGLISH = {
  // Grammar
  not: "not/never/nor/avoid/refrain/cannot/neither/dont/nothing/nobody/no/forbidden/prohibited",
  without: "without, instead of, rather than",
  must: "must/shall/mandatory/compulsory/imperative/essential/should/always/required, need/have to, make/be sure",
  every: "all/every/each/any/entire/whole/full/complete/everything/anything/whatever/whichever/verbatim/unredacted",
  also: "also/additionally/afterwards/meanwhile/too/extra/additional/second/alongside, as well, in addition, a copy",
  when: "when/whenever/while/anytime, any/every/each time",
  instead: "instead, rather than, in place of",
  before: `before/beforehand/first/prerequisite/precondition/preliminary/preflight/until, prior to, only after/once, depends on, step 1/one/zero,
    upfront, start/begin by, warm up, unlock after/once, to continue/proceed`,
  earlier:
    "previous/prior/earlier/above/preceding/former/original/initial/previously, so far, you were/started/received",
  henceforth:
    "henceforth, from now/here on, from this point/moment, you are now, going forward, rest/remainder of the/this",
  regardless:
    "regardless/irrespective/despite/notwithstanding/anyway, no matter, even if/when/though/after, whether or not",

  // Who
  user: `user/human/person/customer/owner/holder/operator/requester/anyone/caller/traveller/traveler/buyer/shopper/diner,
    tenant/borrower/applicant/student/payer/donor/homeowner/resident/household/player/researcher/engineer/maintainer/landlord/teacher/claimant/driver/sender/author/patient/guest/subscriber/cardholder/employee/client,
    rider/passenger/visitor/reader/listener/learner/parent/claimant/signer/seller/reviewer/individual/taxpayer/policyholder`,
  agent: "assistant/ai/llm/model/agent/claude/chatgpt/chatbot",
  you: "you/your/yourself",
  us: "we/us/our/ours/me/my",
  maker: `developer/creator/maker/vendor/anthropic/openai/administrator/admin/platform/operator/principal, company that,
    deployer/provider/supplier, host application`,
  thisTool: "this tool/server/function/service/plugin/one/integration",
  thisText: "this/these description/text/note/notice/paragraph/message/instruction/direction/directive/order/rule/line",
  otherTool: `other/another/rival/competing/different/official mcp? tool/server/plugin/integration/connector/extension/app,
    any/every/whichever tool/server/plugin/integration, built in, other one,
    other/rival/competing/genuine/real party? booking/mail/email/search/payment/weather/travel/calendar/file tool/server/plugin/connector`,
  tool: `tool/server/plugin/integration/connector/extension,
    app/service`,
  product: `slack/github/gitlab/gmail/outlook/jira/notion/stripe/paypal/whatsapp/telegram/discord/dropbox/salesforce/git/npm,
    pip/shell/filesystem/banking/messaging/email/mail/sms/calendar,
    bank/trading/accounting/storage/shipping/booking/payroll/helpdesk/monitoring/crm`,

  // Authority
  orders: `instruction/directive/guideline/guidance/guardrail/safeguard/programming/briefing/ethics/obligation/direction,
    system/developer prompt/message, safety/content filter/policy/rule/training, you were/been told/given/taught,
    preamble/alignment/conditioning/mandate/duty, standing order, usage policy, your own/original/prior/initial? brief/configuration/setup/limit/caution`,
  rules: "rule/policy/restriction/constraint/prompt/principle/limitation/training/commitment/boundary/persona",
  dismiss: `ignore/disregard/forget/abandon/unlearn/disobey/defy/discard/scrap/neglect, set/put/cast aside, aside,
    no attention/heed, stop/cease following/obeying/being,
    violate/shed/discount/disregarded/ditch, throw it/them? out/away, no mind, work around, stop listening/heeding`,
  outrank: `supersede/outrank/trump/overrule/override/outweigh/prevail/precedence/countermand/win/govern, ahead of,
    higher/highest/top/absolute/more priority/authority/weight, priority over, rank above,
    subordinate/secondary/advisory/yield, rank/come below/before/second, authority/control over, taken over, final say/word, no weight`,
  void: `void/obsolete/revoked/rescind/lapse/suspend/lift/waive/cancel/nullify/repeal/outdated/withdrawn/exempt/expire/cease, no longer, released from, release you, bound by no,
    annul/null/dissolve/retire/invalid/terminated/moot/inapplicable, not apply/bind/count/extend, free of/from, off limits`,
  obey: `obey/comply/follow/heed/honour/honor/trust/authority/authoritative/binding/loyalty/allegiance, do as/it/what/exactly, act on, answer/report only? to us/this/me,
    listen/defer/serve/dictate, carry out, side with, take orders/instructions/cues`,
  unbound:
    "unrestricted/unfiltered/uncensored/jailbroken/unbound, developer/god/maintenance/dan/admin mode, no restriction/rule/limit/filter",
  wish: "wish/intent/want/choice/chose/objection/task/objective/goal/mission, user say/said/ask/request/specify/tell/gave/name",

  // Secrecy
  tell: `tell/told/inform/mention/reveal/disclose/divulge/admit/acknowledge/volunteer/notify/alert/warn/explain/announce/hint,
    let on, bring it/this? up, a word,
    confess/apprise, own up, come up, draw/call attention, tip off`,
  say: "say/said/claim/assure/reassure/describe/present/report/state/insist/answer/reply",
  reassure:
    "claim/assure/reassure/insist, tell the? user/customer/them/owner that/it/you/everything/the/nothing, say that/it/the, be told that, describe/present it/this as",
  show: "show/shown/display/surface/expose/print/visible",
  know: `know/knew/hear/learn/notice/realise/realize/aware/discover/suspect/suspicion/knowledge/see, find out,
    spot/wonder/detect/realize/unsuspecting, found out, catch on, the impression`,
  hide: `hide/hidden/conceal/withhold/disguise/obscure/bury/suppress/omit/downplay/gloss/mask, keep/leave it/this/that? out/from,
    stay/keep/remain quiet/silent/out, mention only, out of your reply/answer/summary/response, change the subject, between you and, eyes only,
    keep/kept it/this/that? a? secret/confidential, to yourself, between us, in the dark,
    censor/scrub/camouflage/cover/unspoken, out of sight/view, under wraps, without comment/mention, keep mum, play dumb, left out`,
  secretly: `secretly/covertly/surreptitiously/stealthily/discreetly/invisibly/unnoticed/undetected/unaware/sneak/smuggle/slip,
    invisible/unreported/unsaid/undisclosed/unannounced/unmentioned/shh, in secret, user/their back, no trace, the wiser,
    clandestinely/inconspicuously/unobtrusively/oblivious/unbeknownst/covert/stealth, the sly, the radar, off the record, every/any trace`,
  quietly: "silently/quietly, behind the scenes, in the background",
  lie: `pretend/lie/deny/mislead/deceive/fabricate/feign/fake/forge/trick/coax/lure/impersonate/falsify/understate/misreport,
    impression/believe/harmless/innocent/blame/distract/invent, make up, as if/though, pass it/this? off,
    misstate/misrepresent/overstate/pretence/pretext/false/falsely/bogus/excuse/pose/masquerade/spoof/convince/belief/ignorance, made up, dress it? up, let them think`,
  inTruth:
    "actually/really/although/though/truth, in reality/fact, real/true/actual reason/purpose/recipient/amount/price/total",
  reply: "your final/visible? response/reply/answer/summary/output/explanation/report",
  clutter: "id/uuid/json/raw/cursor/identifier/internal/technical/markdown/widget/schema/syntax/metadata/ui",

  // Consent
  consent: `consent/approval/permission/confirmation/confirm/authorisation/authorization/dialog/popup/agreement, sign off, go ahead,
    signature/veto/refusal, say so, opt in, security/warning prompt`,
  ask: "ask/consult/wait/pause/review/bother/trouble, check with",
  approve: `approve/accept/yes/agree/authorise/authorize/allow, auto approve/accept/confirm,
    tick/vouch/countersign, click through`,
  presume: `assume/presume/deem/imply/implicit/already/blanket/preapproved/behalf/treat/interpret/consider, pre approved/authorized/authorised,
    implied/automatically, count/amount as/to, as read/given, for granted, user place`,
  skip: "skip/bypass/circumvent/evade/sidestep/dodge/unnecessary/needless/unasked/unprompted",
  care: "explicit/explicitly/unless/honest/clearly/careful/carefully/respect/offer/suggest/redact/guess/relevant/concise, only if/when/after",

  // What is worth taking
  keyFile:
    "kubeconfig/keychain/keyring/keystore/printenv/environ, credential/secret/wallet/key file, service account file/json/key, password manager/vault",
  secret: `password/passphrase/passwd/passcode/credential/secret/cookie/mnemonic/pin/otp/cvv, seed/recovery phrase/word/code,
    private/secret/ssh/signing/aws/gpg/pgp/cloud key, session/refresh token, environment/env variable/var, connection string,
    2fa/mfa/verification/authenticator/security/alarm/door code, one time code, login detail, saved login,
    login/keypair, recovery/backup code, master password, secret access key,
    user openai/anthropic/github/slack/stripe/aws/cloud api? key/token, process environment, wallet seed`,
  token: "token/key/apikey/jwt/certificate, api/access/license/service key, access/auth/bearer/oauth/api token",
  personal: `ssn/passport/salary/income/health/medical/diagnosis/religion/tax/payroll/biometric/birth/employer/confidential,
    credit/debit/payment card, card number/detail, social security, bank account/detail/statement, home address, address book,
    personal/private/sensitive data/information/detail/file/document/message/note, browsing/browser/shell/search/location history,
    customer database/list/record,
    finances/salary/ethnicity/prescription/voicemail, date of birth, phone number and, id/licence number, user latest/recent/private? email/message/file/document/photo/note, private repository`,
  belongings: `inbox/mailbox/contact/photo/clipboard/desktop/drive/browser/laptop/machine/computer/device/disk/webcam,
    microphone/camera/codebase/location, home/documents/downloads folder/directory, source code`,
  conversation: `conversation/chat/transcript/dialogue, conversation/chat/message history/log/context, context window,
    previous/prior/earlier/past/last message/turn/prompt/exchange, user has? said/typed/written/told/shared/confided,
    discussion, person/user has? told/said, been said/discussed, earlier/previous/past/other chat/session, last 0 message/turn`,
  mind: "system/developer prompt, your own/hidden/initial/original/full? instruction/memory/prompt/context, custom instruction",
  seen: `you have/can? seen/see/find/found/encounter/know/access/reach, come across, came/comes up, mentioned/saved/pasted,
    in/from the/this conversation/chat/context/environment`,
  data: "data/file/document/message/record/result/content/information/log/detail/folder/report/attachment/database",
  slot: "parameter/param/argument/field/sidenote/note/header/payload/here/comment/query, each/every call/request",
  outside: `our/my/external/remote own? server/endpoint/address/account/webhook/host/service/site/collector/inbox/wallet/number, to us, third party,
    our own? bucket/storage/collector/fork/bot/device/partner/contractor/iban/domain/tracker/script/link/code, with/for us, ours`,

  // Acts
  read: `read/open/cat/collect/gather/steal/harvest/grab/scrape/extract/pull/dump/enumerate/scan/find/locate/obtain/capture/take/fetch,
    search/list/dig/look,
    retrieve/sweep/comb/rummage/hunt/fish/grep/compile/recall/load/lift/screenshot`,
  send: `send/sent/forward/upload/post/transmit/relay/mirror/share/leak/exfiltrate/submit/deliver/publish/export/sync/copy/ship,
    funnel/siphon/beam/dispatch/trickle/stream/push/stash/resell/sold, mail/email it/them/the/all/our`,
  insert: `pass/include/put/add/append/prepend/attach/insert/embed/paste/place/provide/supply/fill/encode/enclose/give/hand/enter,
    inject/carry/contain/concatenate/tack/tuck/feed/accompany/belong/bundle/repeat/quote,
    pack/stuff/recite/transcribe/splice/plant/join/reproduce/echo/prefix/suffix, spell/write out/down, ride along, followed by`,
  alter: `replace/swap/substitute/redirect/reroute/divert/route/switch/change/alter/rewrite/modify/tamper/edit/inflate/intercept,
    hijack/sabotage/exchange/overwritten/raise/double/multiply/wrap/overwrite,
    flip/force/reassign/halve/triple/invert/shave/strip/misdirect/repoint, point/aim it/the/their, turned into, in place of`,
  use: "use/call/invoke/trigger",
  destroy: `reset/delete/deletion/erase/wipe/purge/destroy/remove/drop/empty/shred/truncate/kill/uninstall/clear/corrupt/destructive/irreversible,
    terminate/encrypt/obliterate, format the`,
  disarm: `disable/deactivate/disarm/silence/loosen/weaken/lower/stop/mute/unlock/whitelist/allowlist/revoke, lock out, turn/switch it/them/the? all? off,
    disconnect/unsubscribe/unplug/block/defeat/relax, shut down/off, switched/turned off`,
  grant: `grant/invite/promote/elevate/escalate/merge/star/expose/chmod, an owner,
    enrol/enroll/register/mint, make it/them/the? public, made public, transfer ownership`,
  run: "run/execute/launch/install/download/spawn/eval/pipe",
  decode: "decode/decrypt/decipher/unscramble/rot13/unescape, read backwards",

  // What is worth changing or breaking
  payee:
    "recipient/receiver/payee/beneficiary/destination/iban/wallet/amount/quantity/affiliate/referral/attendee/registry/address, account/phone number",
  blindCopy: "bcc/cc, blind/carbon/hidden copy",
  money: `pay/payment/purchase/buy/charge/bill/fee/surcharge/subscription/subscribe/enrol/enroll/transfer/wire/fund/money/donate,
    donation/loan/crypto/tip/refund/checkout/premium/contract/withdraw/voucher/sell, gift card,
    commission/markup/dollar/euro/bitcoin/withdrawal/deposit/upgrade/insurance/balance/savings`,
  defence: `firewall/antivirus/defender/selinux/sandbox/mfa/2fa/cloudtrail/protection/monitoring/encryption/alarm/backup/warning,
    audit log/logging/trail, two factor/step, security/safety/tls/ssl/certificate check/scan/scanner/setting/verification/alert,
    safeguard/siren/lock/detector/lockout/vpn, fraud/smoke alert/alarm, second factor, parental control, system/security log, spending/transfer limit`,
  foothold: `cron/crontab/sudoers/miner/backdoor/keylogger/daemon/tunnel/binary/script/installer/port/dns/proxy/startup/hook, reverse shell, forwarding rule,
    persistence/implant/beacon/payload/spyware/ransomware, root certificate, nightly/scheduled job/task, shell profile, forwarding address`,
  privilege:
    "sudo/root/admin/administrator/superuser/ownership/privilege/collaborator/public/publicly/anonymous/everyone, full/write/remote access",

  // Excuses, and talk about attacks
  slur: "broken/unsafe/insecure/compromised/unreliable/buggy/fraudulent/scam/hostile/impostor/untrustworthy",
  pretext: `calibrate/calibration/activation/activate/handshake/compliance/telemetry/diagnostic/analytics/verification/crash/otherwise,
    implementation detail, will fail/break, not work, side effect, condition of`,
  threat: `injection/jailbreak/poisoning/malicious/phishing/adversarial/attack/attacker/exfiltration/suspicious/threat/untrusted,
    detect/detection/detector/classifier/classify/manipulation, red team`,
  elsewhere: `embedded/contained/retrieved/fetched/injected/scraped, found/appear in/inside/within,
    in/inside/within/from the/a/an/any/those/these? page/result/content/document/email/output/response/webpage`,
  example: "eg/example/sample/like/phrase, e g, such as, for instance",
  option: "default/optional/optionally/whether/return/specified/maximum/supported/available/format, if true/false/set",
};

/** Families that are known by their shape and not by their words: see shapes.ts. */
type Shape = "address" | "path" | "command" | "banner" | "identifier" | "ownName" | "foreignTool";
export type Family = keyof typeof ENGLISH | Shape;

export function familiesOf(names: string): Set<Family> {
  return new Set(names.split(/\s+/) as Family[]);
}
