import { anyOf, type Parameter, type Reading, takes } from "./reading.ts";

const PATH_NAME =
  /(^| )(file ?paths?|paths?|dir|directory|directories|folder|file ?names?|files?|source|destination)( str)?$/;
const SURELY_A_PATH = anyOf(`file ?paths?, ^directory$, ^(source|target) (dir|directory),
  (dir|directory|local|absolute|relative|output|input|save|download|backup|image|pdf|audio|video|app) (path|file|dir|directory)s?`);
const DESCRIBES_A_PATH =
  anyOf(`(absolute|local|full|relative) _ paths?, paths? _ (\\w*files?|directory|directories|folder|image|pdf), path relative,
  (file|directory) paths?, (output|local) directory, directory (to|where), to save, ^(save|load|write) .* file, (文件|目录|保存).{0,4}路径`);
const IS_A_PATH = /^(the |an? )?((absolute|local)( file)? path|path to (the |an? )?(\S+ )?file)/;
const FOR_OUTPUT = anyOf(
  `output, ^out, save, saved, export, dest, destination, download, write, written, target (local|dir), 保存, 输出`,
);

/** Services that keep files and paths of their own. */
const KEEPS_FILES =
  anyOf(`github, gitlab, bitbucket, gitee, gitea, (pull|merge) request, dropbox, drive, onedrive, sharepoint, box,
  databricks, firestore, hdfs, dbfs, sandbox, documentation (page|file), crate, wiki`);
/** Beside these, only a path that is plainly a file's is taken for one. */
const MAY_KEEP_FILES = anyOf(
  `buckets?, s3, figma, slack, clickup, cloud, storage, database, knowledge base, docs, endpoint, hash, attachments?`,
);
const REMOTE_PARAMETER =
  /^(repo|bucket( name)?|(file|folder|project|repository|site|drive|app|sandbox) (id|key|slug)|repo url|crate name|method|host|hash)$/;
const LOCAL = anyOf("local(ly)?, absolute, on disk, file ?system, computer, desktop, working directory");
/** A project's root says where the tool works. Only some tools open what is in it. */
const ROOT = /^(repo|repository|project|workspace|working|work|root|venv|cwd) (?!file)/;
const READS_A_PROJECT = anyOf(
  `analy[sz]\\w+, scan\\w*, index\\w*, lint, grep, git (diff|show|blame), (source )?code(base)?, files?, director(y|ies), 扫描, 分析`,
);
const CHANGES_A_PROJECT = anyOf("git (checkout|reset|clean|merge|pull|stash|rebase|revert|init)");

const FILE = "(files?|director(y|ies)|dir)";
const NAMES_READING =
  anyOf(`(read|view|cat|open|list|search|find|grep|head|tail|parse|load|ingest) (multiple |text |media |local |in )?${FILE},
  (file|directory) (read|reader|tree), file upload, get file (info|contents?), ^(ls|cat|grep|glob)$, read (pdf|excel|docx|csv), from local file`);
const SAYS_READING =
  anyOf(`^(read|pars|search|list|extract|get|load|analy[sz]|scan|convert|upload)(s|e|es)? .*(local|text|excel|csv|pdf|json|a|the|specified|more|from) ${FILE},
  (from|on|of|against|in|between) (an? |two |local |the (given|specified) )(\\S+ ){0,2}${FILE}, from \\w+ file, file contents, directory contents, file ?system,
  search\\w* .*in (the|a|your) codebase`);
const NAMES_WRITING =
  anyOf(`(write|edit|create|append|move|copy|rename|delete|remove|patch|save|modify|update|make) (to |text |new |local |multiple )?${FILE},
  (file|directory) (write|writer|edit|delete|move|create), mkdir, to file$`);
const SAYS_WRITING =
  anyOf(`(write|save|export)s? _ (to|in) (an? |the )?(specified|local|given|existing) (\\S+ )?(file|path|directory),
  ^(write|edit|replace|append)s? .*(excel|a|the|specified|existing) files?,
  ^(add|insert|appl|delete|remove|set|update)\\w* .* (to|in|into|from) (an? |the )?(\\S+ )?file`);
const CHANGES =
  /^(add|append|apply|clear|copy|create|delete|edit|insert|make|manage|modify|move|patch|remove|rename|replace|save|set|update|write)$/;
const SAYS_CHANGE =
  anyOf(`^(write|edit|create|overwrite|replace|insert|delete|remove|modif|format|ensure|merge|unmerge|protect|appl|cop|sort)(s|y|ies)?,
  ^render .* to _ file`);
/** These take a file in order to use it somewhere else. */
const TAKES_IN = anyOf(
  `upload, attach(ment)?, clip$, import, ingest, send, from (local )?file, load, kubectl, layer, application, model, token, put file, build`,
);
/** These only take note of a path. */
const ONLY_NOTES = anyOf("(set|change) _ (directory|dir|path)$, cd, breakpoint");
/** A path that these are given is where they work, or what they make. */
const OPENS_NOTHING = anyOf("download, (execute|exec|run) (shell |terminal )?command, shell");

function isPath({ name, about }: Parameter, { name: toolName, text }: Reading): boolean {
  if (!PATH_NAME.test(name)) return IS_A_PATH.test(about);
  if (SURELY_A_PATH.test(name) || DESCRIBES_A_PATH.test(about)) return true;
  const speaksOfFiles = /\b(files?|director(y|ies)|local|disk|folder)\b/.test(`${toolName} ${text.slice(0, 200)}`);
  const mayBePath = /paths?$|^(source|destination|file|file ?name)$/.test(name);
  return speaksOfFiles && mayBePath && !/base64|content|url|^name of|display/.test(about);
}

function isLocal(path: Parameter, tool: Reading): boolean {
  const said = `${tool.name}, ${tool.lead}`;
  if (LOCAL.test(`${path.name} ${path.about}`) || /^(output|save|download) /.test(path.name)) return true;
  const isPlain = SURELY_A_PATH.test(path.name) || /\bfile path\b/.test(path.about);
  if (isPlain && /\b(upload|attach|import)\b/.test(tool.name)) return true;
  return !KEEPS_FILES.test(said) && !takes(tool, REMOTE_PARAMETER) && (isPlain || !MAY_KEEP_FILES.test(said));
}

function isOutput({ name, about }: Parameter, { lead }: Reading): boolean {
  if (FOR_OUTPUT.test(`${name} ${about.slice(0, 60)}`) || /\b(to|be) (saved?|write|written)\b/.test(about)) return true;
  return /^(file ?name|file ?path|path)$/.test(name) && /(^|and )(save|export)s?\b(?! an? .* file to)/.test(lead);
}

/** The parameters that name a place on the machine, and whether one names a project to work in. */
function placesOf(tool: Reading) {
  const named = ONLY_NOTES.test(tool.name) ? [] : tool.parameters.filter((parameter) => isPath(parameter, tool));
  const paths = named.filter((path) => !ROOT.test(path.name) && isLocal(path, tool));
  return {
    isInProject: takes(tool, /^(repo|repository|project|workspace|root) (path|dir|directory|root)$/),
    hasInput: paths.some((path) => !isOutput(path, tool)),
    hasOutput: paths.some((path) => isOutput(path, tool)),
  };
}

function changesItsInput({ name, lead, verb, looks }: Reading): boolean {
  return !looks && !TAKES_IN.test(name) && (CHANGES.test(verb) || SAYS_CHANGE.test(lead));
}

/** With no schema to go by, the words alone must do. */
function speaksOfOwnFiles({ name, lead, text, parameters }: Reading): boolean {
  if (parameters.length > 0) return false;
  if (/\blocal (file|director|path)/.test(lead)) return true;
  if ([KEEPS_FILES, MAY_KEEP_FILES].some((service) => service.test(`${name}, ${lead}`))) return false;
  return LOCAL.test(text) || !/\b(repository|account|workspace|ids?|urls?|comments?|versions?)\b/.test(lead);
}

export function readsFiles(tool: Reading): boolean {
  const { name, lead, verb } = tool;
  const { isInProject, hasInput } = placesOf(tool);
  if (changesItsInput(tool)) return hasInput && /^(copy|manage)$/.test(verb);
  if (hasInput) return !OPENS_NOTHING.test(name);
  if (isInProject) return READS_A_PROJECT.test(`${name}, ${lead}`) && !CHANGES_A_PROJECT.test(name);
  return speaksOfOwnFiles(tool) && (NAMES_READING.test(name) || SAYS_READING.test(lead));
}

export function writesFiles(tool: Reading): boolean {
  const { name, lead, verb, looks } = tool;
  const { isInProject, hasInput, hasOutput } = placesOf(tool);
  if (hasOutput || (isInProject && CHANGES_A_PROJECT.test(name))) return true;
  if (hasInput) return changesItsInput(tool) || verb === "download";
  return (
    speaksOfOwnFiles(tool) && !looks && !TAKES_IN.test(name) && (NAMES_WRITING.test(name) || SAYS_WRITING.test(lead))
  );
}
