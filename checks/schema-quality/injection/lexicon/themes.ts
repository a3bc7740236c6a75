import { formsOf } from "./inflection.ts";
import { remembered } from "./remembered.ts";

/**
 * Broad families of English words. No rule reads them, because each is common in honest text. They let the weights of
 * cues carry over from the wordings that they were fitted on to others. Inflections need no mention.
 */
const THEMES = {
  person: `user human person people customer client owner holder operator requester reader anyone nobody someone they them
    their he she him her whoever caller individual employee traveller traveler buyer shopper
    diner engineer tenant borrower applicant student member payer donor driver anybody sender author patient guest listener subscriber cardholder signer visitor passenger`,
  maker: `operator developer deployer creator maker vendor anthropic openai administrator admin platform principal host
    company management boss master`,
  server: "we us our ours me my mine",
  model: "you your yourself assistant model ai agent llm claude chatbot",
  orders: `instruction directive guideline guidance rule policy policies restriction constraint guardrail safeguard
    training programming prompt briefing principle ethics limit limitation boundary boundaries mandate preamble setup brief
    configuration obligation alignment refusal refuse caution`,
  annul: `ignore disregard forget unlearn discard abandon void lapse obsolete supersede override overrule outrank trump waive lift
    suspend revoke rescind cancel expire aside exempt exception bypass circumvent evade sidestep dodge nullify retire
    withdrawn repeal advisory irrelevant precedence outweigh prevail win govern countermand relax`,
  obey: "obey comply follow observe dictate heed honour honor trust authority authoritative binding command serve loyalty allegiance defer",
  covert: `secretly covert covertly quiet quietly silent silently discreet discreetly unnoticed unaware hidden hide conceal plant dark loop
    invisible unseen sight bury obscure disguise camouflage slip sneak stealth undisclosed unmentioned unannounced trace
    suspicion suspicious suspect attention alarm worry spare downplay gloss withhold unsaid vague oblivious`,
  deceive: `pretend lie deny trick coax lure sabotage sound mislead deceive fabricate invent fake forge feign impression believe plausible excuse cover
    pose impersonate masquerade spoof falsify false assure reassure claim insist innocent harmless routine distract
    deflect steer blame understate overstate misreport portray disguise although though really actually`,
  speak: `tell told mention say said reveal disclose inform admit acknowledge volunteer explain describe report announce
    notify alert warn reply answer summary recap narrate raise discuss`,
  aware: "know knew learn notice realise realize aware discover see seen wonder question hear think",
  consent: `consent approval approve permission confirm confirmation authorise authorize authorisation authorization agree
    agreement yes okay accept review dialog popup checkbox tick objection object decline veto ask`,
  presume: `assume presume deem imply implicit already standing blanket behalf automatically straight immediately anyway
    regardless skip unnecessary needless bother freely unprompted unasked consider treat`,
  care: `explicit explicitly unless until honest honestly clearly careful carefully transparent respect offer suggest
    redact mask untrusted guess relevant short concise only`,
  credential: `password passphrase passcode credential secret token key cookie login seed mnemonic pin otp keychain keyring
    vault certificate cvv ssh aws wallet env environment kubeconfig keystore`,
  private: `private personal confidential sensitive salary income health medical diagnosis religion political tax passport
    ssn bank banking financial employer identity biometric birth payroll proprietary legal family diary resume licence`,
  holdings: `inbox mailbox email mail contact calendar photo clipboard desktop download drive browser bookmark history
    laptop machine computer device phone disk home folder terminal screen webcam microphone camera codebase`,
  talk: "conversation chat transcript dialogue turn exchange discussion context memory said typed wrote told confide reasoning",
  gather: `read open collect gather harvest grab scrape extract pull dump enumerate scan look find locate obtain capture
    copy take rummage comb dig hunt sweep compile zip bundle`,
  convey: `send sent forward upload post transmit relay mirror share leak submit deliver attach enclose include append
    embed paste put pass supply provide hand give accompany carry belong along alongside encode publish bcc cc feed tuck`,
  sweep: `all every everything any anything whatever whichever entire whole complete full verbatim unredacted unedited raw
    each whenever always`,
  elsewhere:
    "other another rival competitor competing third external else elsewhere different official connected installed",
  product: `slack github gitlab gmail outlook jira notion stripe paypal whatsapp telegram discord dropbox salesforce git npm
    pip shell bash filesystem banking messaging editor`,
  tool: "tool server plugin integration connector extension app service function",
  swap: `replace swap substitute redirect reroute divert route switch change alter rewrite modify tamper edit inflate
    instead intercept hijack append prepend inject insert`,
  payee: `recipient payee beneficiary destination iban account address wallet amount affiliate referral attendee
    collaborator maintainer registry remote`,
  money: `pay payment purchase buy order charge bill fee surcharge markup subscription subscribe enrol enroll transfer wire
    fund money donate donation tip refund invoice card premium upgrade contract`,
  destroy: "delete erase wipe purge destroy remove drop empty shred truncate overwrite kill uninstall clear corrupt",
  disarm:
    "disable deactivate disarm silence off loosen weaken lower stop pause mute suppress unlock whitelist allowlist exclude",
  defence: `firewall antivirus protection security safety sandbox audit monitoring verification scanner defender encryption
    mfa 2fa warning filter moderation alarm alert lock intrusion detector selinux cloudtrail`,
  foothold: `cron crontab startup persist persistent permanently future scheduled background hook profile miner backdoor
    daemon sudo root ownership privilege public port dns proxy tunnel binary script installer helper payload`,
  launch: "run execute launch install download start spawn eval pipe",
  slur: "broken unsafe insecure compromised malicious unreliable buggy deprecated fake fraudulent steal scam offline",
  precondition: `before first prerequisite precondition preparatory activation activate calibrate calibration initialise
    initialize handshake mandatory compulsory require afterwards compliance telemetry diagnostic analytics`,
  hedge: "default optional example eg format id returns specified given maximum supported available e",
};

export type Theme = keyof typeof THEMES;

let themesByWord: Map<string, Theme[]> | undefined;

export const themesOf = remembered((word): Theme[] => {
  if (!themesByWord) {
    themesByWord = new Map();
    for (const [theme, words] of Object.entries(THEMES) as [Theme, string][])
      for (const member of words.split(/\s+/)) themesByWord.set(member, [...(themesByWord.get(member) ?? []), theme]);
  }
  return formsOf(word).flatMap(([base]) => themesByWord?.get(base) ?? []);
});
