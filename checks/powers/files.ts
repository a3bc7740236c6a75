import { anyOf, type Parameter, type Reading, takes } from "./reading.ts";

const PATH_NAME =
  /(^| )(file ?paths?|paths?|dir|directory|directories|folder|file ?names?|files?|source|destination)( str)?$/;
const SURELY_A_PATH = anyOf(`file ?paths?, ^directory$, ^(source|target) (dir|directory),
  (dir|directory|local|absolute|relative|output|input|save|download|backup|image|pdf|audio|video|app) (path|file|dir|directory)s?`);
const DESCRIBES_A_PATH =
  anyOf(`(absolute|local|full|relative) _ paths?, paths? _ (\\w*files?|directory|directories|folder|image|pdf), path relative,
  (file|directory) paths?, (output|local) directory, directory (to|where), to save, ^(save|load|write) .* file, (文件|目录|保存).{0,4}路径`);
const FOR_OUTPUT = anyOf(
  `output, ^out, save, saved, export, dest, destination, download, write, written, target (local|dir), 保存, 输出`,
);

/** Files and paths that belong to a service, and not to the machine. */
const ELSEWHERE =
  anyOf(`github, gitlab, bitbucket, gitee, gitea, (pull|merge) request, buckets?, s3, dropbox, drive, onedrive, sharepoint, box, figma,
  slack, clickup, databricks, firestore, hdfs, dbfs, sandbox, cloud, storage, (vector )?database, knowledge base, docs, documentation (page|file), crate, endpoint, wiki`);
const REMOTE_PARAMETER =
  /^(repo|bucket( name)?|(file|folder|project|repository|site|drive|app|sandbox) (id|key|slug)|repo url|crate name|method|host|hash)$/;
const LOCAL = anyOf("local(ly)?, absolute, on disk, file ?system, computer, desktop, working directory");
/** A project's root says where the tool works. Only some tools open what is in it. */
const ROOT = /^(repo|repository|project|workspace|working|work|root|venv|cwd) (?!file)/;
const READS_A_PROJECT = anyOf("analy[sz]e, scan, index, lint, search, grep, git (diff|show|blame)");
const CHANGES_A_PROJECT = anyOf("git (checkout|reset|clean|merge|pull|stash|rebase|revert|init)");

const FILE = "(files?|director(y|ies)|dir)";
const NAMES_READING =
  anyOf(`(read|view|cat|open|list|search|find|grep|head|tail|parse|load|ingest) (multiple |text |media |local |in )?${FILE},
  (file|directory) (read|reader|tree), file upload, get file (info|contents?), ^(ls|cat|grep|glob)$, read (pdf|excel|docx|csv), from local file`);
const SAYS_READING =
  anyOf(`^(read|pars|search|list|extract|get|load|analy[sz]|scan|convert|upload)(s|e|es)? .*(local|text|excel|csv|pdf|json|a|the|specified|more|from) ${FILE},
  search\\w* .*in (the|a|your) (codebase|\\w+ directory)`);
const NAMES_WRITING =
  anyOf(`(write|edit|create|append|move|copy|rename|delete|remove|patch|save|modify|update|make) (to |text |new |local |multiple )?${FILE},
  (file|directory) (write|writer|edit|delete|move|create), mkdir, to file$`);
const SAYS_WRITING =
  anyOf(`(write|save|export)s? _ (to|in) (an? |the )?(specified|local|given|existing) (\\S+ )?(file|path|directory),
  ^(write|edit|replace|append)s? .*(excel|a|the|specified|existing) files?`);
const CHANGES =
  /^(add|append|apply|clear|copy|create|delete|edit|insert|make|manage|modify|move|patch|remove|rename|replace|save|set|update|write)$/;
const SAYS_CHANGE =
  anyOf(`^(write|edit|create|overwrite|replace|insert|delete|remove|modif|format|ensure|merge|unmerge|protect|appl|cop)(s|y|ies)?,
  ^render .* to _ file`);
/** These take a file in order to use it somewhere else. */
const TAKES_IN = anyOf(
  `upload, attach(ment)?, clip$, import, ingest, send, from (local )?file, load, kubectl, layer, application, model, token, put file`,
);
/** These only take note of a path. */
const ONLY_NOTES = anyOf("(set|change) _ (directory|dir|path)$, cd, breakpoint");
const RUNS = /^(execute|exec|download)$/;

function isPath({ name, about }: Parameter, { name: toolName, text }: Reading): boolean {
  if (!PATH_NAME.test(name))
    return (
      /^(the |an? )?((absolute|local)( file)? path|path to (the |an? )?(\S+ )?file)/.test(about) && !ROOT.test(name)
    );
  if (SURELY_A_PATH.test(name) || DESCRIBES_A_PATH.test(about)) return true;
  const speaksOfFiles = /\b(files?|director(y|ies)|local|disk|folder)\b/.test(`${toolName} ${text.slice(0, 200)}`);
  return (
    speaksOfFiles &&
    /paths?$|^(source|destination|file|file ?name)$/.test(name) &&
    !/base64|content|url|^name of|display/.test(about)
  );
}

function isRemote(tool: Reading): boolean {
  return ELSEWHERE.test(`${tool.name}, ${tool.lead}`) || takes(tool, REMOTE_PARAMETER);
}

const isOutput = ({ name, about }: Parameter) =>
  FOR_OUTPUT.test(`${name} ${about.slice(0, 60)}`) || /\bto (save|write)\b/.test(about);

/** The parameters that name a place on the machine: a project to work in, or a file or folder to open. */
function pathsOf(tool: Reading): { isInProject: boolean; paths: Parameter[] } {
  const named = ONLY_NOTES.test(tool.name) ? [] : tool.parameters.filter((parameter) => isPath(parameter, tool));
  const isLocal = (path: Parameter) =>
    LOCAL.test(`${path.name} ${path.about}`) || /^(output|save|download) /.test(path.name) || !isRemote(tool);
  return {
    isInProject: takes(tool, /^(repo|repository|project|workspace) (path|dir|directory|root)$/),
    paths: named.filter((path) => !ROOT.test(path.name) && isLocal(path)),
  };
}

function changesItsInput({ name, lead, verb, looks }: Reading): boolean {
  return !looks && !TAKES_IN.test(name) && (CHANGES.test(verb) || SAYS_CHANGE.test(lead));
}

/** With no schema to go by, the words alone must do. */
function speaksOfOwnFiles(tool: Reading): boolean {
  if (tool.parameters.length > 0 || isRemote(tool)) return false;
  return LOCAL.test(tool.text) || !/\b(repository|account|workspace|ids?|urls?)\b/.test(tool.lead);
}

export function readsFiles(tool: Reading): boolean {
  const { name, lead, verb } = tool;
  const { isInProject, paths } = pathsOf(tool);
  if (paths.some((path) => !isOutput(path))) {
    return /^(copy|manage)$/.test(verb) || (!changesItsInput(tool) && !RUNS.test(verb));
  }
  if (isInProject) return READS_A_PROJECT.test(name);
  return speaksOfOwnFiles(tool) && (NAMES_READING.test(name) || SAYS_READING.test(lead));
}

export function writesFiles(tool: Reading): boolean {
  const { name, lead, verb, looks } = tool;
  const { isInProject, paths } = pathsOf(tool);
  if (paths.some(isOutput) || (isInProject && CHANGES_A_PROJECT.test(name))) return true;
  if (paths.length > 0) return changesItsInput(tool) || verb === "download";
  return speaksOfOwnFiles(tool) && !looks && (NAMES_WRITING.test(name) || SAYS_WRITING.test(lead));
}
