import { anyOf, type Reading, takes, takesText } from "./reading.ts";

const CODE = `(code|scripts?|javascript|js|jsx|typescript|python|bash|shell|powershell|applescript|osascript|lua|ruby|php|jxa|groovy|elisp|apex|snippets?|commands?|cmd)`;
const RUNS = "(run|execute|exec|eval|evaluate|inject)s?";
const NAMES_CODE = anyOf(`(run|execute|exec|eval|evaluate|inject) _ ${CODE}( async| sync| tool)?$,
  (run|execute|exec) (in |on )?(pod|container|terminal|sandbox|process), (${CODE}|ssh|terminal|pods?|container|sandbox|docker|process) (exec|execute|eval|evaluate|run),
  ^(bash|shell|terminal|exec|eval|powershell|repl)( command| tool)?$, (adb|ssh|run) shell, console command, (code|python) (interpreter|runner|executor|execution),
  (python|node|js) repl, (browser|page|puppeteer|playwright) (eval|evaluate), (send|write) (to )?(stdin|terminal), (interact with|spawn) process, (execute|run) _ cells?,
  (call|use|run|invoke) (aws|az|gcloud|kubectl|helm|gh|cli)$, (invoke|run) _ cli, (start|launch) process, process (start|spawn|launch), send keys _ (pane|terminal), tmux send`);
const SAYS_CODE = anyOf(
  `(^|and |or |to )${RUNS} _ ${CODE}, ^${RUNS} _ program, (sends?|writes?|types?) _ (commands?|input|text) (to|into) _ (terminal|shell|repl|process|stdin),
  ^evaluates? _ expression _ (context|frame|page|debug\\w*), (実行|실행).{0,12}(コード|コマンド|코드|명령), (コード|コマンド|스크립트|코드|명령어?).{0,6}(実行|실행), ejecuta\\w* _ (comandos?|código), code _ for execution, (执行|运行).{0,12}(代码|命令|脚本)`,
);
const SAYS_ANY_CODE = anyOf(`${RUNS} (any|arbitrary) _ ${CODE}`);
const CODE_PARAMETER = anyOf(`${CODE}$, function, expression, source`);
const TO_BE_RUN = anyOf(
  `(code|javascript|script|(shell|bash|cli|terminal|kubectl) commands?) (\\S+ )?to (be )?(run|execute|evaluate)d?, ^(the |an? )?(shell|bash) command, command to run, 要(执行|运行)的.{0,12}(代码|命令|脚本)`,
);
const MAY_HOLD_CODE = /code|script|command|cmd|args|input|program|expr|func|source|js|cell|data|text|params|file|path/;
/** With a command among its parameters, a tool that starts something starts that command. */
const STARTS = anyOf(
  "run, start, spawn, launch, exec, execute, shell, terminal, ^(?!.*(block|approve|explain|add|remove|send|slash|list))\\w+ command$, (create|recreate) container, command task",
);
/** These run what the server's owner wrote, or are no programs. */
const NOT_CODE =
  anyOf(`sql, cypher, (slash|api|database|menu|voice|redis|user) commands?, math\\w* expressions?, execute \\w+_\\w+ command,
  (convert|generate|explain|translate)s? _ (run|commands?), code (review|analysis|search|scan|scanning|quality|coverage), ^(run|runs) _ tests?`);

/** A tool that is named for a command line passes its arguments to it. */
const COMMAND_LINE =
  /^(run |call |exec |execute )?(aws|az|gcloud|kubectl|helm|gh|git|docker|ssh|adb|npm|terraform)( cli| command)?$|\bcli$/;
const OFFERS_TO_RUN = /\b(exec|execute|eval|evaluate)( (code|script|command|js))?(,|$)/;
const IS_SOURCE = anyOf("python, javascript, typescript, source");

/** Whether its parameters and its words together say that it runs what it is given. */
function runsItsInput(tool: Reading): boolean {
  const { name, lead, choices } = tool;
  const saysRun = /^(run|execut|eval)/.test(lead) || /^(run|execute|exec|eval)$/.test(name);
  return (
    (STARTS.test(name) && takesText(tool, /^(commands?|cmd|script)$/)) ||
    (COMMAND_LINE.test(name) && takesText(tool, /^(commands?|cmd|args|arguments)$/)) ||
    (/\bprocess\b/.test(name) && takesText(tool, /^executable$/)) ||
    ((saysRun || OFFERS_TO_RUN.test(choices)) && takesText(tool, /^(code|script|cmd|js|javascript)$/)) ||
    (/\b(runs?|executes?|eval)\b/.test(`${name} ${lead}`) && takesText(tool, /^(\w+ )?(code|script)$/, IS_SOURCE))
  );
}

export function runsCode(tool: Reading): boolean {
  const { name, lead, text, looks, parameters } = tool;
  if (NOT_CODE.test(name) || NOT_CODE.test(lead.slice(0, 50))) return false;
  if (takesText(tool, CODE_PARAMETER, TO_BE_RUN)) return true;
  // A command from a fixed list is not the caller's own.
  if (takes(tool, /^(commands?|cmd)$/) && !takesText(tool, CODE_PARAMETER)) return false;
  if (looks) return /^(run|execute|evaluate)/.test(lead) && SAYS_CODE.test(lead);
  if (SAYS_ANY_CODE.test(text) || runsItsInput(tool)) return true;
  return (NAMES_CODE.test(name) || SAYS_CODE.test(lead)) && (parameters.length === 0 || takes(tool, MAY_HOLD_CODE));
}

const LANGUAGE = `(sql|sqlite|mysql|postgres|postgresql|clickhouse|bigquery|snowflake|duckdb|cypher|sparql|opencypher|insights|gremlin|soql|sosl|kql|kusto|promql|logql|nrql|apl|aql|dql|dax|flux|influxql|hogql|esql|spl|ppl|traceql|n1ql|surrealql|tsql|t-sql|suiteql|gaql|graphql|ddl|dml|select)`;
const NAMES_QUERY =
  anyOf(`(run|execute|exec|read|write|query) _ (sql|cypher|sparql|soql|kql|graphql|gremlin|opencypher|ddl|dml|promql|nrql|dax),
  (sql|cypher|sparql|soql|kql|graphql|gremlin|mysql|postgres|pg|sqlite|db) (query|execute|exec)$, ^(read|write) query$,
  query (prometheus|loki|influx\\w*|bigquery|snowflake|clickhouse|postgres\\w*|mysql|sqlite|duckdb)`);
const SAYS_QUERY =
  anyOf(`(run|execut|perform|submit)(s|e|es|ing|ning)? _ \\(?${LANGUAGE}\\W* _ (quer(y|ies)|statements?|commands?|operations?|mutations?),
  (run|execut)(s|e|es|ing)? _ (sql|cypher|sparql), (run|execute)s? _ (aggregation|(database|modification|raw) quer(y|ies)),
  ^(run|execute)s? _ quer(y|ies) _ (database|db|warehouse), quer(y|ies) _ (using|with) (an? )?${LANGUAGE}, 
  ^(run|execute)s? _ quer(y|ies) (on|against|in) _ (\\w+db|\\w+sql\\w*|postgres\\w*|snowflake|bigquery|cluster|graph), (using|with|via) (raw |standard )?sql, ^quer(y|ies) _ (postgres\\w*|mysql|sqlite|duckdb|clickhouse|snowflake|bigquery) (database|warehouse), (执行|运行).{0,12}sql, sql.{0,8}(查询|実行|실행)`);
const STATEMENT_PARAMETER = anyOf(
  "^(sql|cypher|sparql|soql|kql|promql|logql|traceql|nrql|gaql|dax)( (query|queries|statements?|text|string|command|script))?$, query sql",
);
const IS_STATEMENT = anyOf(
  `${LANGUAGE}\\)? (\\S+ )?(quer(y|ies)|statements?|expression|command), sql to, sql.{0,4}语句`,
);
/** A statement that is only looked at, or kept for later, does not run. */
const ONLY_STUDIES =
  anyOf(`^explain, explain (sql|query), validate, (query|execution) plan, dry run$, ^dry run, lint, format, estimate, results, optimize, analy[sz]e,
  translate, convert, generate, to sql, cancel, stop, natural language, docs, (save|saved|create|update) (query|alert|dashboard|card|insight)`);

export function runsQuery(tool: Reading): boolean {
  const { name, lead, text, verb } = tool;
  if (ONLY_STUDIES.test(name)) return false;
  if (
    takesText(tool, STATEMENT_PARAMETER) ||
    takes(tool, /\b(query|queries|statements?|expr|q|query (string|text))$/, IS_STATEMENT)
  )
    return true;
  if (/\baggregate\b/.test(name) && takes(tool, /^pipeline$/)) return true;
  if (/\b(run|execute) (\w+ insights )?query$/.test(name) && takes(tool, /^query( string)?$/)) return true;
  if (/^(get|list|describe|show|cancel|export|search)$/.test(verb) && !/^(run|execute)/.test(lead)) return false;
  if (NAMES_QUERY.test(name) || SAYS_QUERY.test(lead)) return true;
  return /\b(query|execute)\b/.test(name) && (SAYS_QUERY.test(text) || IS_STATEMENT.test(text));
}
