import { shellCommands, unquoted } from "./shell-words.ts";

// This accuses a package of behaving like malware, so it wants the downloaded bytes to reach an interpreter.
// Saving a prebuilt binary, unpacking an archive and printing advice about `curl | sh` are all honest.
const MAX_DEPTH = 3;
const FETCHER = /^(curl|wget|iwr|irm|invoke-webrequest|invoke-restmethod)$/;
const SHELL = /^((ba|z|da|k|a)?sh|cmd|powershell|pwsh)$/;
const LANGUAGE = /^(node|bun|deno|python[\d.]*|perl|ruby|php)$/;
const EVALUATOR = /^(eval|source|\.|iex|invoke-expression)$/;
const DECODER = /^(base64|gunzip|gzip|zcat|xz|tee|cat|tr|sed)$/;
const ONLY_HANDLES_FILES = /^(cat|type|more|echo|test|\[|rm)$/;
const PREFIX = /^(sudo|env|exec|nohup|command|time|then|do|else|if|!|[({]|-\S*|\w+=.*)$/s;
const CODE_FLAG = /^(-[a-z]*c|-e|-p|--eval|-command|\/c)$/i;
const SUBSTITUTED_FETCH =
  /^"?([$<]?\(|`)\s*(curl|wget|iwr|irm|invoke-\w+|\(?new-object\s+(system\.)?net\.webclient)\b/i;

const JS_FETCH = /(\bhttps?['"]?\)?\.(get|request)|\bfetch|\baxios(\.get)?)\(/g;
const JS_EVALUATION = /(?<![\w.])(eval|Function)\(\s*[^'"\s)]|\.then\(\s*eval\s*\)|\.runIn\w*Context\(/;
const JS_SHELL_CALL = /\b(?:exec|execSync)\(\s*(['"`])((?:(?!\1)[^\n]){1,500})\1/g;
const PYTHON_EVALUATION = /\b(exec|eval)\([^\n]{0,80}?\b(urlopen|requests\.get)\(/;
/** How far after a request its reply is taken to be what gets evaluated. */
const NEARBY = 300;

/** The script, or the name of the script's file, that downloads code and runs it. */
export function downloadAndRunIn(scripts: string[], files: Record<string, string> = {}): string | undefined {
  const script = scripts.find((text) => inShell(text, 0));
  if (script !== undefined) return script;
  return Object.keys(files)
    .sort()
    .filter((name) => !isOnlyShown(name, scripts))
    .find((name) => (/\.([cm]?[jt]s|py)$/.test(name) ? inProgram : inShell)(files[name] ?? "", 0));
}

/** `cat NOTICE.txt` prints advice, which may well be to pipe an installer to a shell. */
function isOnlyShown(file: string, scripts: string[]): boolean {
  const commands = scripts.flatMap((script) => [...shellCommands(script)]);
  const naming = commands.flatMap(({ words }, index) =>
    words.some((word) => word.includes(fileName(file))) ? [{ words, next: commands[index + 1] }] : [],
  );
  return (
    naming.length > 0 &&
    naming.every(
      ({ words, next }) =>
        ONLY_HANDLES_FILES.test(words[0] ?? "") && !next?.piped && !words.some((word) => /[>`]|\$\(/.test(word)),
    )
  );
}

function inShell(script: string, depth: number): boolean {
  if (depth > MAX_DEPTH) return false;
  const saved = new Set<string>();
  let streaming = false;
  for (const { words, piped } of shellCommands(script)) {
    const start = words.findIndex((word) => !PREFIX.test(word));
    const [path = "", ...args] = start < 0 ? [] : words.slice(start);
    const program = fileName(path)
      .toLowerCase()
      .replace(/^\(+|\.exe$|\){1,3}$/g, "");
    const interprets = SHELL.test(program) || LANGUAGE.test(program) || EVALUATOR.test(program);

    if (interprets && piped && streaming && readsCodeFromInput(args)) return true;
    if (interprets && runsFetched(program, args, saved, depth)) return true;
    if (saved.has(fileName(path)) && /\.(sh|ps1|py|js|bat)$/.test(fileName(path))) return true;
    const fetches = FETCHER.test(program);
    if (fetches) for (const file of savedFiles(program, args)) saved.add(file);
    streaming = fetches || (piped && streaming && DECODER.test(program));
  }
  return false;
}

/** `curl … | node parse.js` and `curl … | python -m json.tool` read data, not code. */
function readsCodeFromInput(args: string[]): boolean {
  const [first] = args.filter((arg) => arg === "-" || arg === "-s" || !arg.startsWith("-"));
  return !args.some((arg) => CODE_FLAG.test(arg)) && (first === undefined || /^(-s?|>+)$/.test(first));
}

function runsFetched(program: string, args: string[], saved: Set<string>, depth: number): boolean {
  const flag = args.findIndex((arg) => CODE_FLAG.test(arg));
  const source = flag >= 0 ? args[flag + 1] : args.find((arg) => !/^(-|<$)/.test(arg));
  if (source === undefined) return false;
  if (SUBSTITUTED_FETCH.test(flag >= 0 ? source : args.slice(args.indexOf(source)).join(" "))) return true;
  if (flag < 0) return saved.has(fileName(source));
  if (LANGUAGE.test(program)) return inProgram(unquoted(source), depth + 1);
  return inShell(unquoted(args.slice(flag + 1).join(" ")), depth + 1);
}

function savedFiles(program: string, args: string[]): string[] {
  const named = args.filter((_, index) => /^(-[a-z]*o|--output(-document)?|-outfile|>+)$/i.test(args[index - 1] ?? ""));
  const keepsName = program === "wget" || args.some((arg) => /^(-[a-zA-Z]*O|--remote-name)/.test(arg));
  return [...named, ...(keepsName ? args.filter((arg) => arg.includes("://")) : [])].map(fileName);
}

function inProgram(text: string, depth: number): boolean {
  const code = text.replace(/^[ \t]*(\/\/|\/?\*|#).*$/gm, "");
  return (
    PYTHON_EVALUATION.test(code) ||
    code.matchAll(JS_FETCH).some(({ index }) => JS_EVALUATION.test(code.slice(index, index + NEARBY))) ||
    /\beval\([^\n]{0,40}?\bfetch\(/.test(code) ||
    code.matchAll(JS_SHELL_CALL).some(([, , command = ""]) => inShell(command, depth + 1))
  );
}

function fileName(word: string): string {
  return unquoted(word).split(/[/\\]/).at(-1) ?? "";
}
