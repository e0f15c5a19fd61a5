// What the tests and bench/web share. tests/web.sh builds what they run.
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { chromium } from "playwright-core";

export const root = new URL("../..", import.meta.url).pathname;
export const built = `${root}build/web`;

export function native(...words) {
  return execFileSync(process.env.SADDLE ?? `${root}build/release/bin/saddle`, words, {
    encoding: "utf8",
    maxBuffer: 1 << 28,
  });
}

/** Serves the site, as scripts/web does, and starts a browser. */
export async function startBrowser() {
  const server = spawn(process.execPath, [`${root}web/serve.mjs`, `${built}/site`, "0"], {
    stdio: ["pipe", "pipe", "ignore"],
  });
  const address = /http\S+/.exec(await once(server.stdout, "data"))[0];
  const executablePath = execFileSync("which", ["chromium"], { encoding: "utf8" }).trim();
  const browser = await chromium.launch({ executablePath });
  const stop = async () => {
    await browser.close();
    server.kill();
  };
  return { address, browser, stop };
}
