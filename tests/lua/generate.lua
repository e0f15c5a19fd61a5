-- Writes a random game in everyday Lua. Its margin is a checksum of all that its rules have seen,
-- so any misreading changes it. It relies on no order that Lua leaves open.
--
-- Usage: lua generate.lua SEED [leak]
-- With `leak`, the rules also keep something outside their state, which may come to matter.

local seed = assert(tonumber(arg[1]), "usage: lua generate.lua SEED [leak]")
math.randomseed(seed)

local function any(choices)
  local choice = choices[math.random(#choices)]
  return type(choice) == "function" and choice() or choice
end

local function some(least, most, make, separator)
  local parts = {}
  for i = 1, math.random(least, most) do parts[i] = make() end
  return table.concat(parts, separator or "\n  ")
end

-- A template's $names are filled in at random from these.
local parts = {}
local function fill(template)
  return (template:gsub("%$([%a_]+)", function(name) return fill(any(parts[name])) end))
end
local function filler(template)
  return function() return fill(template) end
end

parts.digit = { function() return tostring(math.random(0, 9)) end }
parts.constant = { "RED", "BLUE", "CARDS[1]", "CARDS[2]", "NAMED.ace" }
parts.fresh = { "{v = $digit}", "{v = $digit.0}", "Piece.new($digit)", "{v = $digit, next = $constant}" }
parts.piece = { "s.a", "s.b", "(s.a.next or s.b)", "(s.hand[#s.hand] or s.a)", "(s.hand[1] or s.b)" }
parts.old = { "$piece", "$piece", "$constant" }
parts.record = { "$old", "$old", "m.piece", "$fresh" }
parts.test = {
  "$record == $record", "m.piece ~= $old", "m == $constant_move", "s.marks[$record]",
  "rawequal($old, m.piece)", "RANK[$record]", "next(s.marks) == nil", "$number % 3 == 0",
  "getmetatable($record) == Piece", "math.type(($record).v) == 'float'", "m.twin == m.piece",
  "s.grid[1] == s.grid[2]", "rawget($old, 'next')",
}
parts.constant_move = { "PASS", "SWAP" }
parts.number = {
  "$digit", "whole($record)", "#s.hand", "size(s.marks)", "total(s.marks)", "(RANK[$record] or 0)",
  "#(($record).v .. '')", "place(s.hand, $record)", "worth($record)", "#s.word", "s.grid[2][1]",
  "DEFAULTS[s.word]", "total(RANK)", "rawlen(CARDS)", "walk(NAMED)", "$helper",
}
parts.helper = { "$digit" }
parts.observation = { "see(s, $number)", "see(s, $test and 1 or 2)", "see(s, $test and 3 or $number)" }
-- x and y are pieces that the state held as the move began.
parts.change = {
  "x.v = $number % 7", "y.v = y.v / 2 // 1", "x.next = $record", "y.next = nil", "s.a = $record",
  "s.a, s.b = s.b, s.a", "s.b = $record", "table.insert(s.hand, $record)", "rawset(y, 'v', $digit)",
  "table.remove(s.hand, math.max(1, math.min(#s.hand, place(s.hand, m.piece))))",
  "s.marks[$record] = $digit", "s.marks[$old] = nil", "s.word = (s.word .. whole(x)):sub(-3)",
  "table.sort(s.hand, function(a, b) return a.v < b.v end)", "s.grid[1][1] = $number % 5",
  "s.grid[2] = s.grid[1]", "s.grid[1] = {s.grid[2][1]}", "if m.own then m.piece.v = $digit end",
  "if $test then x.v = x.v + 1 end", "s.hand = {table.unpack(s.hand, 2)}",
}
parts.move = {
  "$constant_move", "{piece = $piece, own = true}", "{piece = $constant}", "{piece = $fresh}",
  "twice($fresh)", "twice($old)",
}

local prelude = [[
local Piece = {}
Piece.__index = Piece
function Piece.new(v) return setmetatable({v = v}, Piece) end
function Piece:worth() return self.v * 2 end
local RED, BLUE = {v = 1}, {v = 1}
local CARDS = {{v = 2, next = RED}, Piece.new(3)}
NAMED = {ace = {v = 4}, king = CARDS[1]}
local RANK = {[RED] = 1, [BLUE] = 2, [CARDS[2] ] = 3}
local DEFAULTS = setmetatable({x = 1}, {__index = function(t, key) return #key + t.x end})
local PASS, SWAP = {piece = RED}, {piece = RED}
local function whole(piece) return math.tointeger(piece.v) end
local function worth(piece) return piece.worth and math.tointeger(piece:worth()) or 0 end
local function twice(piece) return {piece = piece, twin = piece} end
local function see(s, n) s.sum = (s.sum * 31 + n) % 1000003 end
local function size(t) local n = 0 for _ in pairs(t) do n = n + 1 end return n end
local function total(t) local n = 0 for k, v in pairs(t) do n = n + whole(k) * v end return n end
local function walk(t) local n = 0 for _, v in next, t do n = n + whole(v) end return n end
local function place(list, piece)
  for i, other in ipairs(list) do if other == piece then return i end end
  return 0
end
]]

-- Each writes outside the state, but answers from its argument alone.
local helpers = {
  "local memo = {}\nlocal function help(n) memo[n] = memo[n] or n * n % 11 return memo[n] end",
  "local work = {}\nlocal function help(n) for i = 1, 3 do work[i] = n * i end return work[2] end",
  "local squares\nlocal function help(n) squares = squares or {1, 4, 9} return squares[n % 3 + 1] end",
  "calls = 0\nlocal function help(n) calls = calls + 1 return n + 1 end",
  "local stamp, met = 0, {}\nlocal function help(n)\n"
    .. "  stamp = stamp + 1 met[n % 2] = stamp return met[1] == stamp and 1 or 0 end",
}

-- Declarations, a statement for play, and a number for margin.
local leaks = {
  { "local count = 0", "count = count + 1", "count" },
  { "", "if $test then flag = true end", "(flag and 1 or 0)" },
  { "local log = {}", "log[#log + 1] = whole(x)", "(log[1] or 0)" },
  { "local shared = {inner = {n = 0}}", "shared.inner.n = $number", "shared.inner.n" },
  { "local last", "last = m", "(last == PASS and 1 or 0)" },
  { "local seen = {}", "see(s, seen[s.word] and 1 or 0) seen[s.word] = true", "0" },
  { "local made = {}\nlocal function one(v) made[v] = made[v] or {v = v} return made[v] end",
    "see(s, s.b == one(1) and 1 or 0) s.b = one(1)", "0" },
}

local script = { prelude }
local function write(template) script[#script + 1] = fill(template) end

if math.random(3) == 1 then
  write(any(helpers))
  parts.helper = { "help(whole($record))" }
  parts.number[#parts.number + 1] = "$helper"
end
local leak = arg[2] == "leak" and any(leaks) or { "", "", "0" }
write(leak[1])

parts.first = { "$fresh", "$fresh", "$constant", "one_piece" }
write("local function begin()\n  local one_piece, row = $fresh, {0}")
write("  return {a = $first, b = $first, hand = {" .. some(0, 3, filler("$first"), ", ") .. "},")
write("    marks = {}, grid = {row, " .. any({ "row", "{0}" }) .. "}, word = 'x', sum = 0, ply = 0}\nend")
write(any({ "local game = {}", "game = {}" }))
write(any({ "game.start = begin", "game.start = begin()",
            "FIRST = begin()\nfunction game.start() return FIRST end" }))
write("function game.turn(s) return s.ply < " .. math.random(2, 4) .. " and s.ply % 2 + 1 or nil end")
write("function game.moves(s)\n  " .. any({ "", "", "s.a.v = s.a.v + 1 s.a.v = s.a.v - 1" }))
write("  return {" .. some(2, 3, filler("$move"), ", ") .. "}\nend")
write("function game.play(s, m)\n  local x, y = $piece, $piece")
for _ = 1, 3 do
  write("  " .. some(0, 2, filler("$observation")) .. "\n  " .. some(1, 2, filler("$change")))
end
write("  " .. leak[2])
write(any({
  "  s.ply = s.ply + 1\nend",
  "  s.ply = s.ply + 1\n  return s\nend",
  "  return {a = s.a, b = s.b, hand = s.hand, marks = s.marks, grid = s.grid, word = s.word,\n"
    .. "    sum = s.sum, ply = s.ply + 1}\nend",
}))
write("function game.margin(s)\n  local m = PASS\n  local sum = s.sum + " .. leak[3])
write("  " .. some(2, 5, filler("sum = (sum * 31 + ($test and 1 or 0) + $number) % 1000003")))
write("  return sum\nend\nreturn game")
print(table.concat(script, "\n"))
