// The JavaScript worker's end of the protocol that process/warm/hosted.rs describes.
'use strict';

const fs = require('node:fs');

/** @type {Buffer[]} */
let frames = [];
let queued = 0;
const chunk = Buffer.alloc(1 << 16);

/**
 * Output is held back until there is much of it, or another frame follows.
 * @param {string} letter
 * @param {Uint8Array} payload
 */
function send(letter, payload) {
  const head = Buffer.allocUnsafe(5);
  head[0] = letter.charCodeAt(0);
  head.writeUInt32BE(payload.length, 1);
  frames.push(head, Buffer.from(payload));
  queued += 5 + payload.length;
  if (queued < chunk.length && (letter === 'O' || letter === 'E')) return;
  const bytes = Buffer.concat(frames);
  for (let done = 0; done < bytes.length; ) done += fs.writeSync(1, bytes, done);
  [frames, queued] = [[], 0];
}

/** We are sent one frame at a time. */
function receive() {
  let received = Buffer.alloc(0);
  while (received.length < 5 || received.length < 5 + received.readUInt32BE(1)) {
    const count = fs.readSync(0, chunk);
    if (count === 0) process.exit(0);
    received = Buffer.concat([received, chunk.subarray(0, count)]);
  }
  return { letter: String.fromCharCode(received[0]), payload: received.subarray(5) };
}

module.exports = { send, receive };
