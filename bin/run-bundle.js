// Runs dist/cli.js from V8's cached code. Node's own compile cache is taken before a module runs, and so holds none
// of the functions that are compiled on first call. This one is taken at exit, when it holds them all.
import { createRequire } from "node:module";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { Script } from "node:vm";
import { CACHE, fs } from "./launcher.js";

export function runBundle() {
  const url = new URL("../dist/cli.js", import.meta.url).href;
  const filename = fileURLToPath(url);
  // V8 checks only the length of the source that its cache is for.
  const digest = fs.readFileSync(filename.replace(/js$/, "sha256"), "utf8");
  const command = /^[a-z]{1,20}$/.exec(process.argv[2] ?? "")?.[0] ?? "help";
  const cacheFile = join(CACHE, "code", command);

  const cached = readCache(cacheFile, digest);
  const script = new Script(fs.readFileSync(filename).toString("latin1"), { filename, cachedData: cached?.code });
  const covered = script.cachedDataRejected === false ? cached.loaded : [];
  const loaded = new Set(covered);
  // A run that loaded something new took a new path, such as a URL after a saved file, so its code is added.
  process.on(
    "exit",
    () => loaded.size > covered.length && writeCache(cacheFile, { digest, loaded: [...loaded] }, script),
  );

  const require = createRequire(url);
  function loadOutside(name) {
    loaded.add(name);
    try {
      return require(name);
    } catch (error) {
      // A package that exports itself only for import.
      if (error.code !== "ERR_PACKAGE_PATH_NOT_EXPORTED") throw error;
      return require(fileURLToPath(import.meta.resolve(name)));
    }
  }
  return script.runInThisContext()(loadOutside, { url, filename, dirname: dirname(filename) });
}

function readCache(file, digest) {
  try {
    const bytes = fs.readFileSync(file);
    const start = bytes.indexOf("\n") + 1;
    const header = JSON.parse(bytes.subarray(0, start));
    return header.digest === digest ? { loaded: header.loaded, code: bytes.subarray(start) } : undefined;
  } catch {
    return undefined;
  }
}

function writeCache(file, header, script) {
  try {
    fs.mkdirSync(dirname(file), { recursive: true, mode: 0o700 });
    fs.writeFileSync(
      `${file}.${process.pid}`,
      Buffer.concat([Buffer.from(`${JSON.stringify(header)}\n`), script.createCachedData()]),
    );
    fs.renameSync(`${file}.${process.pid}`, file);
  } catch {
    // With nowhere to write, each run is only slower.
  }
}
