/** The games that can be played. */
import goofspiel from "../../../examples/hidden/goofspiel.lua";
import kuhn from "../../../examples/hidden/kuhn.lua";
import leduc from "../../../examples/hidden/leduc.lua";
import liarsDice from "../../../examples/hidden/liars-dice.lua";

export const OWN = "lua";

export const games = {
  connect4: "Connect Four",
  "connect4:5x4": "Connect Four, 5 x 4",
  tictactoe: "Tic-tac-toe",
  "mnk:9,9,5": "Five in a row",
  othello: "Othello",
  "chess:uci": "Chess",
  kalah: "Kalah",
  nim: "Nim",
  "nim:2,2,misere": "II-Nim",
  pig: "Pig",
  "pig:30": "Pig, to 30",
  kuhn: "Kuhn poker",
  leduc: "Leduc poker",
  "liars-dice": "Liar's dice",
  goofspiel: "Goofspiel",
  [OWN]: "Your own rules, in Lua",
};

/** Those that are not built in. */
export const scripts = new Map([
  ["kuhn", kuhn],
  ["leduc", leduc],
  ["liars-dice", liarsDice],
  ["goofspiel", goofspiel],
]);
