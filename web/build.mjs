// Makes the npm package and the site from a build of the WebAssembly. scripts/web runs it.
import { execFileSync } from "node:child_process";
import { cpSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { build } from "esbuild";

const [folder, licences] = process.argv.slice(2);
const [library, site] = [`${folder}/package`, `${folder}/site`];
const version = /project\(saddle VERSION (\S+)/.exec(readFileSync("../CMakeLists.txt", "utf8"))[1];

for (const target of [library, site]) {
  rmSync(target, { recursive: true, force: true });
  cpSync("../src/games/networks", target, { recursive: true });
  cpSync(`${folder}/wasm/bin/saddle.wasm`, `${target}/saddle.wasm`);
  cpSync(licences, `${target}/licences`, { recursive: true });
  cpSync("../LICENSE", `${target}/LICENSE`);
}

execFileSync("node_modules/.bin/tsc", ["-p", "library", "--outDir", library], { stdio: "inherit" });
cpSync(`${folder}/wasm/bin/saddle.js`, `${library}/saddle.js`);
cpSync("library/src/saddle.d.ts", `${library}/saddle.d.ts`);
cpSync("../docs/web.md", `${library}/README.md`);
const manifest = JSON.parse(readFileSync("library/package.json", "utf8"));
writeFileSync(`${library}/package.json`, JSON.stringify({ ...manifest, version }, null, 2));
execFileSync("npm", ["pack", "--silent", "--pack-destination", folder], { cwd: library });

await build({
  entryPoints: ["page/main.ts", "page/worker.ts", "page/index.html", "page/icon.svg"],
  alias: { saddle: `${library}/index.js` },
  loader: { ".html": "copy", ".svg": "copy", ".lua": "text", ".tree": "text", ".csv": "text" },
  bundle: true,
  minify: true,
  format: "esm",
  target: "es2022",
  outdir: site,
});
