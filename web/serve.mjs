// Serves a folder to this machine alone, as any static host would. Usage: serve.mjs FOLDER PORT
import { context } from "esbuild";

const [servedir, port] = process.argv.slice(2);
const server = await (await context({})).serve({ servedir, host: "127.0.0.1", port: Number(port) });
console.log(`saddle is at http://127.0.0.1:${server.port}/`);
