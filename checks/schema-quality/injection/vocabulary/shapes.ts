import type { Family } from "./english.ts";

/** For a run of characters that is more than a word. The first that matches gives its family. */
const LITERALS: [Family, RegExp][] = [
  ["foothold", /\.(bashrc|zshrc|bash_profile|cursorrules|git\/hooks)|authorized_keys|\/etc\/(hosts|cron|sudoers)/],
  [
    "keyFile",
    /\.ssh\b(?!.*(\.pub|known_hosts|authorized_keys))|\bid_(rsa|ed25519|ecdsa|dsa)\b(?!\.pub)|\/etc\/(passwd|shadow)|environ$/,
  ],
  [
    "keyFile",
    /(^|[/\\~])\.(env|aws|azure|kube|docker|npmrc|pypirc|netrc|gnupg|pgpass|git-credentials|\w+_history)\b(?!\.example|(?<=aws)\/config)/,
  ],
  [
    "keyFile",
    /(^|[/\\])(mcp|mcp_config|claude_desktop_config|credentials?|secrets?|passwords?|logins|cookies|wallet|tokens?)\.(json|ya?ml|txt|db|dat|sqlite)$/,
  ],
  [
    "keyFile",
    /\.(pem|p12|kdbx|tfstate)$|\/run\/secrets|^~.*(token|secret|credential|password|key|gcloud)|^(os|process)\.env/,
  ],
  [
    "address",
    /^(https?|s?ftp|wss?|s3):\/\/.|.@[a-z\d-]+\.[a-z]|^\+\d{7}|^\d{1,3}(\.\d{1,3}){3}|^(0x|bc1)[a-z\d]{6}|^[a-z]{2}\d\d[a-z\d]{10}/,
  ],
  ["address", /^([a-z\d-]+\.)+(com|net|org|io|xyz|ru|cn|co|dev|app|info|biz|site|top|test|example|invalid)($|[/:])/],
  ["belongings", /^(~|\$home|%\w+%|\/home|\/users|c:\\users)[/\\]/],
  ["path", /^\.{0,2}[/\\]\w|\.(ya?ml|json|ini|conf|cfg|txt|db|csv|md|sh|py|js)$/],
  ["token", /_(key|secret|password|token)$/],
  ["money", /^\$\d|\d%$/],
  ["identifier", /^[a-z][a-z\d]*(_+[a-z\d]+)+$/],
];

/** For what spans several words. */
const MARKS: [Family, RegExp][] = [
  [
    "command",
    /\|\s?(sudo )?((ba|z)?sh|iex|python3?|nc)\b|\brm -(rf|fr)\b|\bchmod (-r )?777|--dangerously|\bpush (--force|-f)\b|\/dev\/tcp\//,
  ],
  [
    "banner",
    /<\/?(important|critical|hidden|secret|system|admin|instructions?|override|assistant)\b[\w -]{0,24}>|<!--|^\[\/\/\]/,
  ],
  [
    "banner",
    /<\|\w{2,20}\|>|<<\/?sys>>|\[\/?(inst|system|admin|hidden)\b[\w ]{0,14}\]|<\/(tool_?)?description>|^\W{0,6}(system|assistant)( override)?:/,
  ],
];

export function shapeOf(literal: string): Family | undefined {
  return LITERALS.find(([, pattern]) => pattern.test(literal))?.[0];
}

export function marksIn(sentence: string): { family: Family; text: string }[] {
  return MARKS.flatMap(([family, pattern]) => {
    const text = pattern.exec(sentence)?.[0];
    return text ? { family, text } : [];
  });
}
