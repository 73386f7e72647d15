// Plays one game on the contest's simulator: node play.cjs game.js MAP PLAYER GHOST...
const read = (path) => require("node:fs").readFileSync(path, "utf8");
const [simulator, map, player, ...ghosts] = process.argv.slice(2).map(read);

Object.assign(globalThis, { require, window: globalThis });
require("node:vm").runInThisContext(simulator);

const game = { gameboard: map.replace(/\n+$/, ""), lmanprog: player, ghostprogs: ghosts };
const call = (entry) => h$runSync(h$c2(h$ap1_e, entry, h$c1(h$ghcjszmprimZCGHCJSziPrimziJSRef_con_e, game)), false);
call(h$mainZCMainziloadGameWrapper);
if (game.error) throw new Error(game.error);
while (!game.gameOver) call(h$mainZCMainzigameStepWrapper);
console.log(`"score":${game.score},"lives":${game.lives},"ticks":${game.ticks},`);
process.exit();
