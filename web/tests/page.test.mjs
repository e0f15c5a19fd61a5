// The page in Chromium, used as a student would. Screenshots land in build/web/screenshots.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { after, test } from "node:test";
import { gzipSync } from "node:zlib";
import { built, native, startBrowser } from "./support.mjs";

const { address, browser, stop } = await startBrowser();
after(stop);
const link = (tab, state) => `#${tab}/${encodeURIComponent(JSON.stringify(state))}`;

/** Any error of a script or of the security policy, and any request elsewhere, fails the test. */
function visit(name, hash, use, options = {}) {
  test(name, async () => {
    const context = await browser.newContext({
      permissions: ["clipboard-read", "clipboard-write"],
      ...options,
    });
    const page = await context.newPage();
    const [faults, fetched] = [[], []];
    page.setDefaultTimeout(30_000);
    page.on("pageerror", (error) => faults.push(error.message));
    page.on(
      "console",
      (message) => /Security Policy/.test(message.text()) && faults.push(message.text()),
    );
    context.on(
      "request",
      (request) => request.url().startsWith("blob:") || fetched.push(request.url()),
    );
    const sees = (text, within = "main") => page.locator(within).getByText(text).first().waitFor();
    const press = (name) => page.getByRole("button", { name, exact: true }).click();
    try {
      await page.goto(address + hash);
      await use({ page, sees, press, fetched });
    } finally {
      await context.close();
    }
    assert.deepEqual([...faults, ...fetched.filter((url) => !url.startsWith(address))], []);
  });
}

visit("it opens on a worked example, in under 2 MB", "", async ({ sees, fetched }) => {
  await sees("Value: 5.");
  const names = [...new Set(fetched)].map((url) => url.slice(address.length) || "index.html");
  assert.ok(names.includes("saddle.wasm") && !names.some((name) => name.endsWith(".net")));
  assert.ok(
    names.reduce((sum, name) => sum + gzipSync(readFileSync(`${built}/site/${name}`)).length, 0) <
      2e6,
  );
});

visit(
  "a typed tree is stepped by the keyboard, and survives a reload and a link",
  "#trees",
  async ({ page, sees, press }) => {
    await page.getByLabel("The tree").fill("[[3, 5], [2, 9]]");
    await sees("Value: 3.");
    await page.locator(".stage").focus();
    for (const key of ["Home", "ArrowRight", "ArrowRight", "ArrowRight", "ArrowRight", "ArrowLeft"])
      await page.keyboard.press(key);
    await sees("so β falls to 3");
    assert.equal(await page.locator(".current .window").textContent(), "[-∞, 3]");
    await page.reload();
    await sees("so β falls to 3");
    await press("Copy link");
    const other = await browser.newPage();
    await other.goto(await page.evaluate(() => window.navigator.clipboard.readText()));
    await other.getByText("so β falls to 3").first().waitFor();
    await other.close();
  },
);

visit(
  "a tree is edited by clicking, and a link that is only looked at does not replace it",
  link("trees", { text: "[[3, 5], [2, 9]]" }),
  async ({ page, sees, press }) => {
    await page.getByLabel("Edit 2").locator(".payoff").click();
    await page.getByLabel("Value").fill("7/2");
    await page.keyboard.press("Enter");
    await sees("Value: 7/2.");
    await press("Branch");
    await sees("Leaves read: 5 of 5.");
    await press("Delete");
    await sees("Value: 9.");
    await press("Undo");
    await sees("Value: 7/2.");
    await press("Redo");
    await sees("Value: 9.");
    await page.goto(address + link("trees", { text: "[1, 2]" }));
    await sees("Value: 2.");
    await press("Back");
    await page.getByRole("link", { name: "Trees" }).click();
    await sees("Value: 9.");
  },
);

visit(
  "a tree with hidden information is drawn with its sets, and keeps them when it is edited",
  link("trees", {
    text: "players: A, B\nA\n  H -> B <x> [h -> (1,-1), t -> (-1,1)]\n  T -> B <x> [h -> (-1,1), t -> (5,-5)]",
  }),
  async ({ page, sees }) => {
    await sees("Value: 1/2");
    assert.equal(await page.locator(".result svg .set").count(), 1);
    await page.getByLabel("Edit (5, -5)").locator(".payoff").click();
    await page.getByLabel(/^(Value|Payoff)/).fill("3, -3");
    await page.keyboard.press("Enter");
    await sees("Value: 1/3");
  },
);

visit(
  "a fault is pointed at, and a file is opened and downloaded",
  "#trees",
  async ({ page, sees }) => {
    await page.getByLabel("The tree").fill("[[3, 5],\n [2, 9}]");
    await page.getByRole("button", { name: "Line 2:" }).click();
    assert.equal(await page.getByLabel("The tree").evaluate((area) => area.selectionStart), 9);
    await page.locator("[type=file]").setInputFiles({
      name: "t.tree",
      mimeType: "text/plain",
      buffer: Buffer.from("\ufeffmax(min(4, 7), 2)\r\n"),
    });
    await sees("Value: 4.");
    for (const [entry, format] of [
      ["SVG", "svg"],
      ["LaTeX document", "latex"],
      ["JSON", "json"],
    ]) {
      const [download] = await Promise.all([
        page.waitForEvent("download"),
        page.getByLabel("Download").selectOption(entry),
      ]);
      assert.equal(
        readFileSync(await download.path(), "utf8"),
        native("explain", "tree:max(min(4, 7), 2)", "--format", format),
      );
    }
  },
);

visit(
  "a tree too large to draw is solved, and its top offered",
  link("trees", { text: native("convert", "random-tree:4,5", "--json") }),
  async ({ page, sees }) => {
    await page.locator(".result pre").waitFor();
    await page.getByRole("button", { name: /^levels: / }).click();
    await sees("Leaves read:");
  },
);

const hostile = '<img src=x onerror="window.ran=1"></script><style>';
visit(
  "text from a link stays text",
  link("trees", {
    text: `title: ${JSON.stringify(hostile)}\n[${JSON.stringify(hostile)} -> 1, 0]`,
    step: "x",
    settings: { out: "x" },
  }),
  async ({ page, sees }) => {
    await sees(hostile, ".working h2");
    await page.goto(
      address +
        link("tables", {
          cells: [
            ["", hostile, "b"],
            ["x", "1", "2"],
          ],
        }),
    );
    await sees("<img src=x", ".working");
    await page.goto(
      address +
        link("play", {
          game: "lua",
          rules: `error(${JSON.stringify(hostile)} .. tostring(os and os.execute))`,
        }),
    );
    await sees(`${hostile}nil`, ".trouble");
    await page.goto(address + link("tables", { cells: [], mode: 3 }));
    await sees("saddle point");
    assert.equal(
      await page.evaluate(() => window.ran ?? document.querySelectorAll("main img").length),
      0,
    );
  },
);

visit(
  "a table is pasted from a spreadsheet, and a bad cell is marked",
  "#tables",
  async ({ page, sees, press }) => {
    const paste = async (text) => {
      await page.evaluate((copied) => window.navigator.clipboard.writeText(copied), text);
      await page.getByLabel("Row 2, column 2").press("Control+v");
    };
    await sees("These hold with p = 3/5");
    await paste("\tLeft\tRight\r\nUp\t3\t-1\r\nDown\t-2\t1\r\n");
    await sees("These hold with p = 3/7 and v = 1/7.");
    await page.getByLabel("Row 3, column 2").fill("oops");
    await sees("'oops' is not a number");
    assert.equal(await page.locator("[aria-invalid=true]").inputValue(), "oops");
    await paste("\ta\tb\nx\t3,5\t1,2\ny\t2,1\t4,5\n");
    await press("comma: decimal");
    await sees("Maximin 2.1");
  },
);

visit(
  "a game is played with hints, values and undo",
  link("play", { game: "tictactoe", level: "10", values: true, moves: ["a1", "a2"] }),
  async ({ page, sees, press }) => {
    await press("b2: win in 5");
    await sees(/^a1 a2 b2 \w\d$/);
    await press("Undo");
    await sees(/^a1 a2$/);
    await press("Hint");
    await page.locator(".hinted").waitFor();
    await sees(/^Try/);
  },
);

visit(
  "a card game shows only the player's own card, until the showdown",
  link("play", { game: "kuhn", level: "10", moves: ["Q", "K"] }),
  async ({ page, sees, press }) => {
    await sees("card = Q");
    assert.doesNotMatch(await page.locator("main").innerText(), /\bK\b/);
    await press("Hint");
    await sees(/check/, ".hint");
    await press("bet");
    await sees("shown = K");
  },
);

visit(
  "sealed bids are made at once",
  link("play", { game: "goofspiel", level: "2", side: "1" }),
  async ({ sees, press }) => {
    await sees("your turn");
    await press("3");
    await sees("prize = 5");
  },
);

const firstMoves = {
  connect4: ["Column 4"],
  othello: ["F5"],
  "chess:uci": ["e2, white pawn", "e4"],
  kalah: ["South 1, 4 seeds"],
  nim: ["Take 2 from pile 3"],
  pig: ["roll"],
  "mnk:9,9,5": ["e5"],
  lua: ["4"],
};
for (const [game, clicks] of Object.entries(firstMoves))
  visit(
    `${game} answers a click`,
    link("play", { game, level: "2" }),
    async ({ page, sees, press }) => {
      await sees("your turn");
      for (const name of clicks) await press(name);
      await page.locator(".record", { hasText: /\S \S/ }).waitFor();
      await sees("your turn");
    },
  );

visit(
  "edited rules are played at once, and their faults pointed at",
  link("play", { game: "lua" }),
  async ({ page, sees }) => {
    const rules = page.getByLabel("The rules");
    const text = await rules.inputValue();
    await rules.fill(text.replace("= 7, 6", "= 3, 6"));
    await page.waitForFunction(() => document.querySelectorAll(".choices button").length === 3);
    await rules.fill(text.replace("return nil", "return nil +"));
    await sees(/^Line \d+:/);
  },
);

visit(
  "work can be stopped, and the page goes on",
  link("play", { game: "lua", rules: "while true do end" }),
  async ({ page, sees, press }) => {
    await press("Stop");
    await page.locator(".trouble p").waitFor();
    await page.goto(
      address +
        link("tables", {
          mode: "text",
          text: native("convert", "tree:[[1,2],[3,4]]", "--format", "csv"),
        }),
    );
    await sees("saddle point");
    await page.goto(address + link("play", { game: "connect4", values: true }));
    await sees(/^[\d.]+ m?s /, "#progress");
    await press("Stop");
    await sees("could be proven");
  },
);

visit(
  "an exercise is filled in and marked",
  link("practise", { seed: 1 }),
  async ({ page, sees, press }) => {
    await page.getByLabel("Value", { exact: true }).fill("8");
    await page.getByLabel("Best line").fill("C G N 8");
    await page.getByLabel("Value at H").fill("6");
    await press("Cut 14");
    await press("Mark");
    await sees("misses a cut, and reads the leaf 5 under O");
    await page.reload();
    await press("Cut 5");
    await press("Mark");
    await sees("Right.");
    await page.getByText("See the working").click();
    await sees("Value: 8.");
  },
);

for (const [width, colorScheme] of [
  [1280, "light"],
  [360, "dark"],
])
  visit(
    `every tab fits a width of ${width}`,
    "",
    async ({ page, sees }) => {
      for (const [tab, text] of [
        ["Trees", "Value: 5."],
        ["Tables", "Indifference"],
        ["Play", "your turn"],
        ["Practise", "Branches cut"],
      ]) {
        await page.getByRole("link", { name: tab }).click();
        await sees(text);
        assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), width);
        await page.screenshot({ path: `${built}/screenshots/${tab}-${width}.png` });
      }
    },
    { viewport: { width, height: 800 }, colorScheme },
  );
