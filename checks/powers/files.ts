import { anyOf, type Parameter, type Reading, takes } from "./reading.ts";

const PATH_NAME =
  /(^| )(file ?paths?|paths?|dir|directory|directories|folder|file ?names?|files?|source|destination)( str)?$/;
const SURELY_A_PATH =
  /file ?paths?|(dir|directory|local|absolute|relative|output|input|save|image|pdf|audio|video|app) (path|file|dir|directory)|^directory$/;
const DESCRIBES_A_PATH =
  anyOf(`(absolute|local|full|relative) _ paths?, paths? _ (files?|directory|directories|folder|image|pdf),
  (file|directory) paths?, (output|local) directory, directory (to|where), to save, (文件|目录|保存).{0,4}路径.*`);
const FOR_OUTPUT = /\b(output|out|save|saved|export|dest|destination|download|write|written)\b|保存|输出/;

/** Files and paths that belong to a service, and not to the machine. */
const ELSEWHERE =
  anyOf(`github, gitlab, bitbucket, gitee, gitea, pull request, merge request, bucket, s3, dropbox, drive, onedrive, sharepoint,
  box, figma, slack, firestore, hdfs, dbfs, cloud storage, (vector )?database, knowledge base, documentation, docs, crate, endpoint, api path, url path, wiki`);
const REMOTE_PARAMETER =
  /^(owner|repo|bucket( name)?|(file|folder|project|repository|site|drive|app|sandbox) (id|key|slug)|repo url|crate name|method)$/;
const LOCAL = anyOf("local(ly)?, absolute, on disk, file ?system, computer");

const FILE = "(files?|director(y|ies)|dir|folders?)";
const NAMES_READING =
  anyOf(`(read|view|cat|open|list|search|find|grep|head|tail|parse) (multiple |text |media |local |in )?${FILE}, (file|directory) (read|reader|tree),
  get file (info|contents?), ^(ls|cat|grep|glob)$`);
const SAYS_READING =
  anyOf(`^(read|pars|search|list|extract|get|load|analy[sz]|scan)(s|e|es)? .*(local|text|excel|csv|pdf|json|a|the|specified|more) ${FILE},
  search _ (codebase|file contents)`);
const NAMES_WRITING =
  anyOf(`(write|edit|create|append|move|copy|rename|delete|remove|patch|save|modify|make) (to |text |new |local |multiple )?${FILE},
  (file|directory) (write|writer|edit|delete|move|create), mkdir`);
const CHANGES =
  /^(add|append|apply|clear|copy|create|delete|edit|insert|make|manage|modify|move|patch|remove|rename|replace|save|set|update|write)$/;
const SAYS_CHANGE = anyOf(
  `^(write|edit|create|overwrite|replace|insert|delete|remove|modif|format|ensure|merge|protect|cop)(s|y|ies)?`,
);
/** These take a file in order to put it somewhere else. */
const TAKES_IN = anyOf("upload, attach(ment)?, import, ingest, send, from (local )?file, load");

function isPath({ name, about }: Parameter, { text }: Reading): boolean {
  if (!PATH_NAME.test(name)) return false;
  if (SURELY_A_PATH.test(name) || DESCRIBES_A_PATH.test(about)) return true;
  return /paths?$|^source$|^destination$/.test(name) && /\b(files?|director(y|ies)|local)\b/.test(text.slice(0, 200));
}

/** The parameters that name a place on the machine. A project's root says where the tool works, not what it opens. */
function pathsOf(tool: Reading): Parameter[] {
  const isElsewhere = isRemote(tool);
  return tool.parameters.filter(
    (parameter) =>
      isPath(parameter, tool) &&
      !/^(repo|repository|project|workspace|working|root|venv|cwd) /.test(parameter.name) &&
      (!isElsewhere || LOCAL.test(`${parameter.name} ${parameter.about}`) || isOutput(parameter)),
  );
}

function isRemote(tool: Reading): boolean {
  return ELSEWHERE.test(`${tool.name}, ${tool.lead}`) || takes(tool, REMOTE_PARAMETER);
}

const isOutput = ({ name, about }: Parameter) => FOR_OUTPUT.test(`${name} ${about.slice(0, 60)}`);

function changesItsInput({ name, lead, verb, looks }: Reading): boolean {
  return !looks && !TAKES_IN.test(name) && (CHANGES.test(verb) || SAYS_CHANGE.test(lead));
}

/** With no schema to go by, the words alone must do. */
function speaksOfOwnFiles(tool: Reading): boolean {
  return (
    tool.parameters.length === 0 &&
    !isRemote(tool) &&
    !/\b(repository|storage|account|workspace|ids?)\b/.test(tool.lead)
  );
}

export function readsFiles(tool: Reading): boolean {
  const { name, lead, verb } = tool;
  const paths = pathsOf(tool);
  if (paths.some((path) => !isOutput(path))) {
    return verb === "copy" || (!changesItsInput(tool) && !/^(run|execute|exec|download)$/.test(verb));
  }
  if (/\b(from local file|read files?)\b/.test(name) && !isRemote(tool)) return true;
  return speaksOfOwnFiles(tool) && (NAMES_READING.test(name) || SAYS_READING.test(lead));
}

export function writesFiles(tool: Reading): boolean {
  const paths = pathsOf(tool);
  if (paths.some(isOutput)) return true;
  if (paths.length > 0) return changesItsInput(tool) || tool.verb === "download";
  return speaksOfOwnFiles(tool) && !tool.looks && NAMES_WRITING.test(tool.name);
}
