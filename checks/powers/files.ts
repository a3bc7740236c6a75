import { FILE, placesOf, speaksOfOwnFiles } from "./places.ts";
import { anyOf, type Reading } from "./reading.ts";

const READS_A_PROJECT = anyOf(
  `analy[sz]\\w+, 评估, search\\w* code, dependencies, audit, scan\\w*, index\\w*, lint, grep, git (diff|show|blame), (source )?code(base)?, files?, director(y|ies), 扫描, 分析`,
);
const CHANGES_A_PROJECT = anyOf("git (checkout|reset|clean|merge|pull|stash|rebase|revert|init)");

const FORMAT =
  "(pdf|excel|xlsx?|docx?|word|csv|tsv|json|ya?ml|xml|markdown|txt|text|midi|hdf5|h5ad|pcap|image|audio|video|log|source|zip|pptx?|powerpoint)";
const NAMES_READING =
  anyOf(`(read|view|cat|open|list|search|find|grep|head|tail|parse|load|ingest|analy[sz]e|scan|hash|compare|diff|copy) (multiple |many |media |local |in |${FORMAT} )?${FILE},
  (file|directory|fs) (read|reader|tree|search|list|info|stat), file upload, upload (local )?file, get file (info|contents?), ^(shell |fs )?(ls|cat)$, (grep|ripgrep|glob)$, grep search, (read|parse|load) (pdf|excel|docx|csv|xlsx), from local file,
  (index|analy[sz]e|search|scan|pack) codebase, source files`);
const SAYS_READING =
  anyOf(`^(read|pars|search|find|list|extract|get|load|open|analy[sz]|scan|convert|upload|validat|ingest|import|cop|transcrib|display|inspect|compar)(s|e|es|y|ies)? .*(local|${FORMAT}|a|the|specified|multiple|more|from)\\)? ${FILE},
  (from|on|of|against|in|between|within|across) (an? |two |local |multiple |the (given|specified) )(\\S+ ){0,2}${FILE}, from \\w+ file, (within|in|across) files, file contents, directory contents, file ?system,
  (from|in|of) (the |an? )?${FORMAT} (files?|workbook), search\\w* .*in (the|a|your) codebase, (from|or) (a )?(local file|file path|disk), (读取|解析).{0,12}(文件|目录)`);
const NAMES_WRITING =
  anyOf(`(write|edit|create|append|move|copy|rename|delete|remove|patch|save|modify|update|make|replace in) (to |new |local |multiple |${FORMAT} )?${FILE},
  (file|directory|fs) (write|writer|edit|editor|delete|move|create), (move|copy|delete|remove) path, (write|create|save) (excel|xlsx|docx|csv|workbook), mkdir, chmod, chown, to (file|disk)$`);
const SAYS_WRITING =
  anyOf(`(writ|sav|export|download)(s|e|es)? .*(to|in|as) (an? |the )?((specified|local|given|existing|new) (\\S+ )?(file|path|directory|folder|filesystem)|disk),
  ^(write|edit|replace|append|create|move|cop|rename|delete|modif)(s|y|ies)? (\\S+ ){0,5}(${FORMAT}|a|the|specified|existing|new) ${FILE}, file editor,
  ^(add|insert|appl|delete|remove|set|update|writ|append|replac)\\w* .* (to|in|into|from) (an? |the )?(\\S+ )?(files?|workbook), (写入|保存到|编辑).{0,8}(文件|本地)`);
const CHANGES =
  /^(add|append|apply|clear|copy|create|delete|edit|insert|make|manage|modify|move|patch|remove|rename|replace|save|set|update|write)$/;
const SAYS_CHANGE =
  anyOf(`^(write|edit|create|overwrite|replace|insert|delete|remove|modif|format|ensure|merge|unmerge|protect|appl|cop|sort|add|append|rename|move|update|fix|refactor)(s|y|ies|es)?,
  ^render .* to _ file`);
/** These take a file in order to use it somewhere else. */
const TAKES_IN = anyOf(
  `upload, attach(ment)?, clip$, import, ingest, send, from (local )?file, load, kubectl, layer, application, model, token, put file, build, ^publish, post$, deploy, install, knowledge base, vector, avatar, emoji, voice`,
);
/** A path that these are given is where they work, or what they make. */
const OPENS_NOTHING = anyOf("download, (execute|exec|run) (shell |terminal )?command, shell");

function changesItsInput({ name, lead, verb, looks }: Reading): boolean {
  return !looks && !TAKES_IN.test(name) && (CHANGES.test(verb) || SAYS_CHANGE.test(lead));
}

export function readsFiles(tool: Reading): boolean {
  const { name, lead, verb } = tool;
  const { isInProject, hasInput, hasOutput } = placesOf(tool);
  if (changesItsInput(tool)) {
    const alsoReads = hasOutput || /^(copy|manage)$/.test(verb) || /\b(read|view)\b/.test(tool.choices);
    return hasInput && alsoReads && !/^(move|rename)$/.test(verb);
  }
  if (hasInput) return !OPENS_NOTHING.test(name);
  if (isInProject) return READS_A_PROJECT.test(`${name}, ${lead}`) && !CHANGES_A_PROJECT.test(name);
  return speaksOfOwnFiles(tool) && verb !== "download" && (NAMES_READING.test(name) || SAYS_READING.test(lead));
}

export function writesFiles(tool: Reading): boolean {
  const { name, lead, verb, looks } = tool;
  const { isInProject, hasInput, hasOutput } = placesOf(tool);
  if (hasOutput || (isInProject && CHANGES_A_PROJECT.test(name))) return true;
  if (hasInput)
    return changesItsInput(tool) || verb === "download" || /\b(write|str replace|append|save)\b/.test(tool.choices);
  if (tool.parameters.length === 0 && /\b(saves?|downloads?) .*\bto (the |a )?(local|disk)/.test(lead)) return true;
  return (
    speaksOfOwnFiles(tool) && !looks && !TAKES_IN.test(name) && (NAMES_WRITING.test(name) || SAYS_WRITING.test(lead))
  );
}
