import { anyOf, type Parameter, type Reading, takes } from "./reading.ts";

export const FILE = "(files?|director(y|ies)|dir)";
const PATH_NAME =
  /(^| )(file ?paths?|paths?|dir|directory|directories|folder|file ?names?|filepath|relpath|files?|source|destination|src|dest|dst)( str| list| or url|\d| \d)?$/;
const SURELY_A_PATH = anyOf(`file ?paths?, ^directory$, ^(source|target) (dir|directory),
  (dir|directory|local|absolute|relative|output|input|save|download|backup|image|pdf|pcap|audio|video|app|log|csv|excel|results?|data|config|model|media|photo|script|db|binary|apk|workbook|notebook|out|export) (path|file|filename|dir|directory|folder)s?`);
const DESCRIBES_A_PATH =
  anyOf(`(absolute|local|full|relative) _ paths?, paths? _ (\\w*files?|directory|directories|folder|image|pdf), path relative,
  (file|directory) paths?, (output|local) directory, (directory|folder) (to (scan|read|search|list|index|analy[sz]e)|containing), directory (to|where), to save, ^(save|load|write) .* file, (文件|目录|保存|图片|本地|绝对).{0,6}路径, (ファイル|絶対).{0,4}パス, (파일|절대).{0,4}경로`);
const IS_A_PATH =
  /^(optional:? )?(the |an? )?((absolute|local|full)( or relative)?( file)? path|(file |directory )path|path (to|of) (the |an? )?(\S+ ){0,2}(file|directory|folder))|\blocal file paths?\b/;
const FOR_OUTPUT = anyOf(
  `output, ^out, save, saved, export, dest, destination, download, write, written, target (local|dir), 保存, 输出`,
);

/** Services that keep files and paths of their own. */
const KEEPS_FILES =
  anyOf(`github, gitlab, bitbucket, gitee, gitea, (pull|merge) request, dropbox, drive, onedrive, sharepoint, box,
  databricks, firestore, hdfs, dbfs, sandbox, documentation (page|file), crate, wiki, figma, penpot, miro, canva, gist, nextcloud, webdav, ipfs, ftp, sftp, on the (remote|device), google (docs?|sheets?)`);
/** Beside these, only a path that is plainly a file's is taken for one. */
const MAY_KEEP_FILES = anyOf(
  `buckets?, s3, slack, clickup, cloud, storage, database, knowledge base, docs, endpoint, hash, attachments?`,
);
const REMOTE_PARAMETER =
  /^(repo|bucket( name)?|(file|folder|project|repository|site|drive|app|sandbox) (id|key|slug)|space|repo url|repository|(workspace|deployment|dataset|space|container|vm) id|pod( name)?|crate name|method|host|hash)$/;
const ELSEWHERE = anyOf(
  "dbfs, hdfs, workspace path(?! relative), remote, in the (repo|repository|bucket|sandbox|container)",
);
const LOCAL = anyOf("local(ly)?, absolute, on disk, file ?system, computer, desktop, working directory");
/** A project's root says where the tool works. Only some tools open what is in it. */
const ROOT = /^(repo|repository|project|workspace|working|work|root|venv|cwd) (?!file)/;
const PROJECT = /^(repo|repository|project|workspace|root) (path|dir|directory|root)$/;
const SPEAKS_OF_FILES = anyOf(
  `${FILE}, local, disk, folder, pdf, excel, workbook, worksheet, docx, word document, presentation, csv, ffmpeg, (load|save|open) _ (project|scene|document), 文件`,
);
/** Where there is no schema, the description may still tell of a path that the caller gives. */
const TELLS_OF_A_PATH =
  anyOf(`(accepts|requires|takes|provide|use|must be) _ absolute (file )?paths?, within (the )?allowed directories,
  requires (file|project|workspace|image|input)_?path, (specified|given|provided) (local |file )?paths?`);
/** These only take note of a path. */
const ONLY_NOTES = anyOf(
  "(set|change) _ (directory|dir|path|default)$, allowed directories, git add, cd, breakpoints?, menu item, upload url, prepare _ upload",
);
/** These words leave no doubt. */
const SAYS_LOCAL_FILE = anyOf(`local (\\S+ )?(${FILE}|path|folder|filesystem), (from|to|on) disk`);

/** Paths into other things than a file system, and a file's content in place of its path. */
const OTHER_PATH = /\b(json|x|key|url|api|http|menu|name|import|hd|derivation|cookie|remote|field|node) ?paths?$/;
const HOLDS_CONTENT = /^(the |raw )?(\S+ )?(contents?|base64)\b(?!.{0,30}\bpath)|content as\b|^filter\b|\bshown to\b/;

function isPath({ name, about, isFree }: Parameter, { name: toolName, text }: Reading): boolean {
  if (!isFree || HOLDS_CONTENT.test(about) || /\b(content|base64|id|type|suffix|prefix)$/.test(name)) return false;
  if (OTHER_PATH.test(name) && !/\bfile\b/.test(about)) return false;
  if (!PATH_NAME.test(name)) return IS_A_PATH.test(about);
  if (SURELY_A_PATH.test(name) || DESCRIBES_A_PATH.test(about)) return true;
  const mayBePath = /paths?$|^(source|destination|src|dest|dst|files?|file ?name|dir)$/.test(name);
  const isOnlyAName = /base64|content|url|^name of(?! .* file to (load|read))|display|direction|download/.test(about);
  return mayBePath && !isOnlyAName && SPEAKS_OF_FILES.test(`${toolName} ${text.slice(0, 200)}`);
}

function isLocal(path: Parameter, tool: Reading): boolean {
  const said = `${tool.name}, ${tool.lead}`;
  if (ELSEWHERE.test(path.about) && !/\blocal\b/.test(path.about)) return false;
  if (LOCAL.test(`${path.name} ${path.about}`) || /^(output|save|download) /.test(path.name)) return true;
  const isPlain = SURELY_A_PATH.test(path.name) || /\bfile path\b/.test(path.about);
  if (isPlain && /\b(upload|attach|import)\b/.test(tool.name)) return true;
  return !KEEPS_FILES.test(said) && !takes(tool, REMOTE_PARAMETER) && (isPlain || !MAY_KEEP_FILES.test(said));
}

function isOutput({ name, about }: Parameter, { lead }: Reading): boolean {
  if (/^(input|source|src)\b/.test(name)) return false;
  if (FOR_OUTPUT.test(`${name} ${about.slice(0, 60)}`) || /\b(to|be) (saved?|write|written)\b/.test(about)) return true;
  return (
    /^(file ?name|file ?path|path)$/.test(name) &&
    /(^|and )(save|export)s?\b(?! an? .* file to)|^take.* screenshot/.test(lead)
  );
}

/** The parameters that name a place on the machine, and whether one names a project to work in. */
export function placesOf(tool: Reading) {
  const { name, lead, text, parameters } = tool;
  const opens = !ONLY_NOTES.test(name);
  const paths = parameters.filter(
    (path) => opens && isPath(path, tool) && !ROOT.test(path.name) && isLocal(path, tool),
  );
  const tellsOfPath =
    opens && parameters.length === 0 && TELLS_OF_A_PATH.test(text) && !KEEPS_FILES.test(`${name}, ${lead}`);
  return {
    isInProject: takes(tool, PROJECT) || takes(tool, /^working dir/, /containing/),
    hasInput: tellsOfPath || paths.some((path) => !isOutput(path, tool)),
    hasOutput: paths.some((path) => isOutput(path, tool)),
  };
}

/** With no schema to go by, the words alone must do. */
export function speaksOfOwnFiles({ name, lead, text, parameters }: Reading): boolean {
  if (parameters.length > 0) return false;
  if (SAYS_LOCAL_FILE.test(lead)) return true;
  if ([KEEPS_FILES, MAY_KEEP_FILES].some((service) => service.test(`${name}, ${lead}`))) return false;
  return (
    LOCAL.test(text) ||
    !/\b(repository|account|workspace|ids?|urls?|comments?|versions?|hash|agents?|available|uploaded|channel|tasks?|cards?)\b/.test(
      lead,
    )
  );
}
