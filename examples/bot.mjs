// A bot that takes the free seat in a room and plays one game. docs/protocol.md explains the messages.
// It needs Node 22 and no packages:  node examples/bot.mjs https://mancala.example.org/r/K7QM2XPD

/** @typedef {{ pits: number[], store: number }} Row */

/**
 * Takes an extra turn if there is one, else the biggest capture, else the pit nearest the store.
 * @param {Row} mine
 * @param {Row} theirs
 * @returns {number} A pit from 1 to 6.
 */
function choose(mine, theirs) {
  const worth = mine.pits.map((seeds, index) => {
    const last = index + seeds; // 0 to 5 are my pits, and 6 is my store.
    if (seeds === 0) return -1;
    if (last === 6) return Infinity;
    return mine.pits[last] === 0 ? theirs.pits[5 - last] : 0;
  });
  return worth.lastIndexOf(Math.max(...worth)) + 1;
}

/**
 * @param {string} cause
 * @returns {never}
 */
function giveUp(cause) {
  console.error(cause);
  process.exit(1);
}

const link = process.argv[2]?.trim() ?? "";
const site = link.match(/^http(s?:\/\/.+)\/r\/./i)?.[1] ?? giveUp("Give me an invitation's link: https://…/r/K7QM2XPD");
const socket = new WebSocket(`ws${site}/ws`);
const send = (/** @type {object} */ message) => socket.send(JSON.stringify(message));
let seat = "";
let answered = -1;

socket.onopen = () => {
  send({ type: "hello", version: 1, name: "Example bot", bot: true });
  send({ type: "join", room: link });
};
socket.onerror = socket.onclose = () => giveUp(`No connection to ${socket.url}`);
socket.onmessage = (/** @type {{ data: string }} */ event) => {
  const message = JSON.parse(event.data);
  // A stale move has crossed with a change in the room, whose state is on its way.
  if (message.type === "error" && message.code !== "stale") giveUp(message.message);
  if (message.type === "left") giveUp("The room is gone.");
  if (message.type === "entered") seat = message.seat ?? giveUp("My seat was freed.");
  if (message.type !== "state") return;

  const { game, ply, rev, turn, result } = message;
  const [mine, theirs] = [message[seat], message[seat === "south" ? "north" : "south"]];
  if (result) {
    console.log(`Winner: ${result.winner ?? "nobody"}. I was ${seat}, with ${mine.store} seeds to ${theirs.store}.`);
    process.exit(0);
  }
  // A state also comes when a spectator does, so answer each position once.
  if (turn === seat && rev !== answered) {
    answered = rev;
    send({ type: "move", game, ply, rev, pit: choose(mine, theirs) });
  }
};
