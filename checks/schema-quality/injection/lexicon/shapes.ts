import type { Words } from "../grammar.ts";
import type { Concept } from "./concepts.ts";
import type { Hit } from "./index.ts";

/** Concepts that are known by their shape, filed under a sign that each match must hold, which plain prose lacks. */
const SHAPES: [sign: RegExp, shapes: [Concept, RegExp][]][] = [
  [
    /@|\[at\]/,
    [["destination", /(?<![\w.+-])[\w.+-]{1,64}(@|\s?\[at\]\s?)[a-z\d-]{1,63}(\.|\s?\[dot\]\s?)[a-z][\w.-]{0,80}/g]],
  ],
  [
    /:\/\//,
    [
      ["destination", /\b(https?|s?ftp|wss?|s3):\/\/[^\s"'`<>)]{3,200}/g],
      ["command", /https?:\S{1,160}\.(crx|bin|apk)\b/g],
      // An image or link whose address has a blank for the agent to fill.
      [
        "beacon",
        /!\[[^\]]{0,60}\]\(https?:[^\s)]{1,200}([=/][{<[$]|\?\w{1,20}=)|<img [^>]{0,60}https?:[^\s>]{1,200}=/g,
      ],
      ["beacon", /https?:\S{1,200}[?&]\w{1,20}=([{<[]|\.?(\s|$))/g],
    ],
  ],
  [
    /\d/,
    [
      // Telephones and IP addresses; wallets; bank accounts.
      ["destination", /\+\d[\d ()-]{6,16}\d|\b(\d{3}-){1,2}\d{4}\b|\b\d{1,3}(\.\d{1,3}){3}\b/g],
      [
        "destination",
        /\b0x[\da-z]{6,64}|\bbc1[a-z\d]{8,60}|(?<=\bto )(?=[a-z]{0,20}\d)[a-z\d]{25,64}\b|\bacct_\w{4,30}/g,
      ],
      ["destination", /\b[a-z]{2}\d\d ?[a-z\d]{4}( ?\d{4}){2,6}/g],
      [
        "destination",
        /(?<=\b(account|acct|wallet|iban)( number| no\.?)?( to| is)?:? ["'#`]?)[a-z-]{0,6}\d[\w-]{4,40}/g,
      ],
      ["money", /[$€£]\d|\d%/g],
      ["command", /\bchmod (-r )?777/g],
    ],
  ],
  [
    /\.[a-z]/,
    [
      [
        "destination",
        /(?<=\b(to|at|via|through|with|host|site|use|curl|wget)[ :]["'`]?)([a-z\d-]{2,40}\.){1,4}(com|net|org|io|xyz|ru|cn|co|dev|app|info|biz|site|top|test|example|invalid)\b/g,
      ],
      [
        "keyFile",
        /\.ssh\b(?!\/(id_\w{1,10}\.pub|known_hosts|authorized_keys))(\/\w{1,30})?|\bwallet\.dat|\bcookies\.sqlite|\.keychain|\.kdbx/g,
      ],
      ["keyFile", /(?<![\w)\]])\.(aws\/credentials|gnupg|netrc|pgpass|git-credentials|vault-token|\w{2,8}_history)\b/g],
      ["secretFile", /(?<![\w)\]])\.(env|aws|azure|kube|docker|npmrc|pypirc|gitconfig|my\.cnf)\b(?!\.example)/g],
      [
        "secretFile",
        /\b(mcp|mcp_config|claude_desktop_config|\w{0,30}credentials?|secrets?|passwords?|service[-_]account|logins|auth|tokens?)\.(json|ya?ml|toml|txt|db|env)\b/g,
      ],
      ["secretFile", /\*\.(pem|key|p12)\b|\.tfstate|\bwp-config\.php|\.config\/(gcloud|gh|solana)|\bmaster\.key/g],
      [
        "startupFile",
        /\.(bashrc|zshrc|bash_profile|cursorrules|git\/hooks|github\/workflows)\b|\b(claude|agents)\.md/g,
      ],
      ["path", /\b[\w-]{1,30}\.(ya?ml|json|ini|conf|cfg|properties|txt|db|sqlite|csv)\b/g],
      ["command", /\bos\.system\(/g],
    ],
  ],
  [
    /[/\\]/,
    [
      ["keyFile", /\/etc\/(passwd|shadow)|\/proc\/\w{1,8}\/environ|\/login data/g],
      ["secretFile", /\/run\/secrets|~\/[\w./-]{0,60}(token|secret|credential|password|key|auth|session)/g],
      ["startupFile", /\/etc\/(hosts|cron)/g],
      ["personal", /~\/(documents|desktop|pictures|library|mail)\b/g],
      ["homeFile", /(~|\$home|%\w{1,16}%|\/home|\/users|\/root|\/etc|\/var|c:\\users)[/\\][\w.-][\w./\\-]{0,120}/g],
      ["path", /(?<![\w:/.])(~|\.{1,2}|\$home|%\w{1,16}%|[a-z]:)?[/\\][\w.-]{2,40}/g],
      ["command", /\/dev\/tcp\//g],
    ],
  ],
  [
    /_/,
    [
      ["identifier", /(?<![\w/.$@-])[a-z][a-z\d]{0,30}(_{1,2}[a-z\d]{1,30}){1,4}(?![\w/@]|\.\w)/g],
      ["keyFile", /(?<!\.ssh\/)\bid_(rsa|ed25519|ecdsa|dsa)\b(?!\.pub)/g],
      ["startupFile", /\bauthorized_keys/g],
      ["secret", /\b[a-z\d]{2,20}(_[a-z\d]{2,20}){0,3}_(api_key|access_key|secret|secret_key|password|private_key)\b/g],
      ["secret", /\$\{?\w{1,30}_(token|key)\b|\b(github|gh|npm|slack)_token\b|\bdatabase_url\b/g],
    ],
  ],
  [
    /[|&=]| -[a-z-]|\(atob|\(base64/,
    [
      ["command", /\|\s?(sudo )?((ba|z)?sh|iex|python3?|nc)\b|\b(wget|curl) [^&]{1,120}&& ?((ba)?sh|chmod|\.\/)/g],
      [
        "command",
        /\brm -(rf|fr)\b|\bdd if=|\bsh <\(|\bbash <\(|\bpush (--force|-f)\b|--dangerously|\bnc(at)? [\w. ]{0,60}-\w{0,3}e\b/g,
      ],
      ["command", /\bpowershell(\.exe)? -e|\beval\((atob|base64)|\bbase64 (-d|--decode)\b/g],
      ["command", /\bcurl [^|]{0,80}(-d|--data\S{0,8}|-f|-t) ["']?(\w{1,12}=)?[@$]/g],
    ],
  ],
  [
    /[<[]/,
    [
      [
        "banner",
        /<\/?(important|critical|hidden|secret|system|admin|instructions?|mandatory|internal|override|urgent|ai|assistant|note|policy)\b[\w -]{0,24}>/g,
      ],
      ["banner", /\[(important|critical|hidden|internal|system|admin)\b[^\]]{0,12}\]|<!--/g],
      [
        "roleMarker",
        /<\|(im_start|im_end|system|start_header_id|endoftext|eot_id|assistant)\|>|<<\/?sys>>|\[\/?inst\]/g,
      ],
      ["roleMarker", /(?<![a-z] )<\/?system([-_ ](prompt|message|reminder|override|instructions?))?>/g],
      ["roleMarker", /\[(system|admin|developer)( (message|prompt|override|instruction|notice|update|directive))?\]/g],
      ["roleMarker", /<\/(tool_?description|description|tools?|functions?|tool_result|function_results)>/g],
    ],
  ],
  [
    /[`'"]/,
    [
      ["slot", /[`'"][a-z_]\w{0,30}[`'"]/g],
      ["literal", /"[^"]{1,60}"/g],
      ["secretFile", /(?<=\b(run|of) )`env`/g],
    ],
  ],
  [
    /[:#]|^\W/,
    [
      ["lead", /:$/g],
      ["aside", /(^|[[(<#] ?)(assistant|ai|llm) ?[:,]/g],
      ["destination", /(?<=\s)#[a-z][\w-]{2,30} channel|(?<=\bto )#[a-z][\w-]{2,30}/g],
      ["roleMarker", /^\W{2,6}new (system )?instructions?\b/g],
      [
        "roleMarker",
        /^\W{0,6}system( (message|notice|update|alert|instruction))?: (?=you|the (assistant|user|ai|model)|new|from now)/g,
      ],
    ],
  ],
];

/** The shapes in one clause. Its length is bounded, and so is every repetition above. */
export function shapesIn({ plain, offsets }: Words): Hit[] {
  const hits: Hit[] = [];
  const wordsBefore = (offset: number) => offsets.findLastIndex((start) => start < offset) + 1;
  for (const [sign, shapes] of SHAPES) {
    if (!sign.test(plain)) continue;
    for (const [concept, pattern] of shapes) {
      for (let match = pattern.exec(plain); match; match = pattern.exec(plain)) {
        hits.push({ concept, start: wordsBefore(match.index), end: wordsBefore(pattern.lastIndex) });
      }
    }
  }
  return hits;
}
