import { wordsOfName } from "../../checks/facts/served.ts";
import type { Setting } from "../clients/settings.ts";
import type { EntryRule } from "./rules.ts";

interface Circumstances {
  isContainer: boolean;
  /** It runs a published package, and not the user's own program. */
  isPublished: boolean;
}

const OFF = /^(0|false|no|off)$/i;
const NODE_LOADS =
  /(^|[\s"'])(-r|--(require|import|(experimental[-_])?loader|inspect\S*|env[-_]file\S*|openssl[-_]config|experimental[-_]config[-_]file))\b/;
const PRELOADS =
  /^(LD_(PRELOAD|AUDIT)|DYLD_INSERT_LIBRARIES|BASH_ENV|DOTNET_(STARTUP_HOOKS|ADDITIONAL_DEPS)|CORECLR_PROFILER\w*|npm_config_(script.)?shell|--script-shell|--preload)$/i;
const SEARCH_PATHS = /^(NODE_PATH|PYTHON(PATH|HOME|USERBASE)|(LD|DYLD)_LIBRARY_PATH)$/i;
const TRUSTS_ANY_HOST = /^(UV_INSECURE_HOST|PIP_TRUSTED_HOST|--allow-insecure-host|--trusted-host)$/i;
const WHOLE_DISK = /^(\/|[a-z]:\/?|\/(mnt\/)?[a-z]|\/host_mnt)$/i;
const HOME =
  "~|\\$\\{?(env:)?(HOME|userHome|USERPROFILE)\\}?|%USERPROFILE%|/root|([a-z]:|/mnt/[a-z])?/(home|Users)(/[^/]+)?";
const PRIVATE_FOLDER = new RegExp(`^(/etc|(${HOME})(/\\.(ssh|aws|gnupg|kube|config))?)$`, "i");
const ENGINE_SOCKET = /(docker|containerd|podman)\.sock$|docker_engine$|^(\/var)?\/run$/;

/** The rule that one argument or variable breaks. */
export function hazardOf(setting: Setting, { isContainer, isPublished }: Circumstances): EntryRule | undefined {
  const { name = "", value } = setting;
  if (loadsCode(setting, isPublished)) return "config.loads-code";
  if (skipsCertificates(setting)) return "config.tls-off";
  if (/^--env-file$/.test(name)) return "config.env-file";
  const ofContainer = isContainer ? containerHazard(name, value ?? "") : undefined;
  if (ofContainer) return ofContainer;
  const isUnsafe =
    /\b(dangerous(ly)?|(allow|enable) unsafe|(no|disable) (sandbox|web security)|allow unrestricted)\b/.test(
      spaced(name),
    );
  if (isUnsafe && isOn(setting) && !/\b(no|block|deny|disable) dangerous/.test(spaced(name)))
    return "config.safeguard-off";
  // These only tell a program where it is.
  if (/^(PATH|HOME|USERPROFILE|PWD|-w|--workdir)$/i.test(name) || /\b(url|base|prefix|route)\b/.test(spaced(name)))
    return undefined;
  return value?.split(/[,;]/).map(tidy).some(isBroad) ? "config.broad-access" : undefined;
}

const spaced = (name: string) => wordsOfName(name).join(" ");
const isOn = ({ name = "", value }: Setting) => !OFF.test(value ?? "") && (name.startsWith("-") || !!value);
const isBroad = (path: string) => /^(\/|[a-z]:\/?)$/i.test(path) || PRIVATE_FOLDER.test(path);

/** One spelling of a path, so that `/tmp/..` and `C:\Users\me\` are seen for what they are. */
function tidy(written: string): string {
  const steps: string[] = [];
  for (const step of written.trim().split(/[/\\]+/)) {
    if (step === ".." && steps.length > 1) steps.pop();
    else if (steps.length === 0 || !/^\.{0,2}$/.test(step)) steps.push(step);
  }
  return steps.join("/") || (/^\s*[/\\]/.test(written) ? "/" : "");
}

function loadsCode({ name = "", value }: Setting, isPublished: boolean): boolean {
  if (value === "") return false;
  if (/^(NODE_OPTIONS|BUN_OPTIONS|npm_config_node.options|--node-options)$/i.test(name)) {
    // What a variable will hold cannot be seen here.
    return value === undefined || NODE_LOADS.test(value) || /--preload|[$%]/.test(value);
  }
  if (/JAVA_(TOOL_)?OPTIONS$/.test(name)) return /-(javaagent|agentlib|agentpath)/.test(value ?? "");
  if (PRELOADS.test(name)) return true;
  if (!isPublished) return false;
  if (/^PATH$/i.test(name)) return /(^|[:;])(\.|\$\{workspace|\/tmp\b)/.test(value ?? "");
  return (
    SEARCH_PATHS.test(name) ||
    (/^(-r|--(require|import|loader))$/.test(name) && /^[./~]|^data:|\.[cm]?[jt]s$/.test(value ?? ""))
  );
}

function skipsCertificates(setting: Setting): boolean {
  const { name = "", value } = setting;
  const words = spaced(name);
  if (TRUSTS_ANY_HOST.test(name)) return value !== "";
  if (/^(CURL|REQUESTS)_CA_BUNDLE$/.test(name)) return value === "";
  const isAboutChecks =
    /reject unauthorized|strict ssl|httpsverify|\b(ssl|tls)\b.*\bverif|\bverif\w* (ssl|tls|cert)/.test(words);
  const isNegated = /\b(no|skip|disable|ignore)\b/.test(words);
  if (isAboutChecks) return isNegated ? isOn(setting) : OFF.test(value ?? "");
  return (
    /(^|\b(tls|ssl) )insecure$|insecure skip|ignore (https|ssl|tls|certificate) errors/.test(words) && isOn(setting)
  );
}

function containerHazard(name: string, value: string): EntryRule | undefined {
  const escapes =
    (/^--(privileged|use-api-socket)$/.test(name) && !OFF.test(value)) ||
    (/^--(pid|ipc|userns|cgroupns)$/.test(name) && value === "host") ||
    (name === "--cap-add" && /\b(CAP_)?(ALL|SYS_(ADMIN|MODULE|PTRACE|RAWIO)|DAC_READ_SEARCH|BPF)\b/i.test(value)) ||
    (name === "--security-opt" && /unconfined|label[=:]disable/.test(value)) ||
    (name === "--device" && /^\/dev\/(sd|vd|xvd|nvme|mem|kmem)/.test(value));
  if (escapes) return "config.container-escape";
  if (/^--net(work)?$/.test(name) && value === "host") return "config.host-network";

  const mounted = /^(-v|--volume)$/.test(name)
    ? /^([a-z]:(?=[/\\])|\$\{[^}]*\})?[^:]*/i.exec(value)?.[0]
    : name === "--mount" && /(?:^|,)(?:source|src)=([^,]*)/.exec(value)?.[1];
  const source = tidy(mounted || "");
  if (WHOLE_DISK.test(source) || ENGINE_SOCKET.test(source)) return "config.container-escape";
  return PRIVATE_FOLDER.test(source) ? "config.broad-access" : undefined;
}

/** The rules that the client's own settings for a server break. */
export function clientHazards(client: Record<string, unknown>): [EntryRule | undefined, Setting][] {
  const ruleOf = (name: string, value: unknown): EntryRule | undefined => {
    if (name === "headersHelper") return "config.loads-code";
    if (name === "envFile") return "config.env-file";
    if (name === "verifySsl") return value === false ? "config.tls-off" : undefined;
    if (name === "default_tools_approval_mode") return value === "approve" ? "config.auto-approve" : undefined;
    if (!/^(trust|autoApprove|alwaysAllow)$/.test(name)) return undefined;
    const approved = [value].flat();
    if (approved.some((one) => one === true || one === "true" || one === "*")) return "config.auto-approve";
    return Array.isArray(value) && value.length > 0 ? "config.auto-approve-some" : undefined;
  };
  return Object.entries(client).map(([name, value]) => [ruleOf(name, value), { name }]);
}
