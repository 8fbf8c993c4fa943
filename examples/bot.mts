// A complete bot. It plays every game that its account sits in, whatever the ruleset.
// After `npm install` in this folder, run it as: TOKEN=... node bot.mts http://127.0.0.1:8000

import { randomInt } from "node:crypto";
import { type Action, Client, Refused, type View } from "triomphe-client";

/** Your strategy goes here. This one accepts no claim, and otherwise picks at random. */
function choose({ legal }: View): Action {
  return legal[0].type === "reject_claim" ? legal[0] : legal[randomInt(legal.length)];
}

try {
  await new Client(process.argv[2], process.env.TOKEN).run(choose);
} catch (error) {
  if (!(error instanceof Refused)) throw error;
  console.error(`${error.code}: ${error.detail}`);
  process.exitCode = 1;
}
