// SHA-256 and SHA-512 (FIPS 180-4). For pages that have no `crypto.subtle`.

const PRIMES = [];
for (let n = 2n; PRIMES.length < 80; n++) if (PRIMES.every((p) => n % p)) PRIMES.push(n);

/** The first `bits` bits of the fraction of a root, from which the standard takes its constants. */
function rootFraction(prime, degree, bits) {
  const scaled = prime << (degree * bits);
  let root = 0n;
  for (let bit = 1n << (bits + 5n); bit; bit >>= 1n) {
    if ((root | bit) ** degree <= scaled) root |= bit;
  }
  return root & ((1n << bits) - 1n);
}

/** The two differ only in their word, their rounds, and how far each mixing function turns. */
function sha2(bits, rounds, [bigSigma0, bigSigma1, sigma0, sigma1]) {
  const wordBytes = Number(bits) / 8;
  const blockBytes = 16 * wordBytes;
  const mask = (1n << bits) - 1n;
  const constants = PRIMES.slice(0, rounds).map((prime) => rootFraction(prime, 3n, bits));
  const start = PRIMES.slice(0, 8).map((prime) => rootFraction(prime, 2n, bits));
  const rotate = (x, by) => (x >> by) | ((x << (bits - by)) & mask);
  const mix = (x, [a, b, c]) => rotate(x, a) ^ rotate(x, b) ^ rotate(x, c);
  const spread = (x, [a, b, shift]) => rotate(x, a) ^ rotate(x, b) ^ (x >> shift);

  function compress(state, block) {
    const w = Array.from({ length: 16 }, (_, n) =>
      fromBigEndian(block.subarray(n * wordBytes, (n + 1) * wordBytes)),
    );
    for (let t = 16; t < rounds; t++) {
      w[t] = (spread(w[t - 2], sigma1) + w[t - 7] + spread(w[t - 15], sigma0) + w[t - 16]) & mask;
    }
    let [a, b, c, d, e, f, g, h] = state;
    for (let t = 0; t < rounds; t++) {
      const first = h + mix(e, bigSigma1) + ((e & f) ^ (~e & g)) + constants[t] + w[t];
      const second = mix(a, bigSigma0) + ((a & b) ^ (a & c) ^ (b & c));
      [h, g, f, e, d, c, b, a] = [g, f, e, (d + first) & mask, c, b, a, (first + second) & mask];
    }
    return [a, b, c, d, e, f, g, h].map((word, n) => (word + state[n]) & mask);
  }

  return (message) => {
    const blocks = Math.ceil((message.length + 1 + 2 * wordBytes) / blockBytes);
    const padded = new Uint8Array(blocks * blockBytes);
    padded.set(message);
    padded[message.length] = 0x80;
    padded.set(toBigEndian(BigInt(message.length) * 8n, 8), padded.length - 8);
    let state = start;
    for (let at = 0; at < padded.length; at += blockBytes)
      state = compress(state, padded.subarray(at));
    return Uint8Array.from(state.flatMap((word) => toBigEndian(word, wordBytes)));
  };
}

export const sha256 = sha2(32n, 64, [
  [2n, 13n, 22n],
  [6n, 11n, 25n],
  [7n, 18n, 3n],
  [17n, 19n, 10n],
]);
export const sha512 = sha2(64n, 80, [
  [28n, 34n, 39n],
  [14n, 18n, 41n],
  [1n, 8n, 7n],
  [19n, 61n, 6n],
]);

export function fromBigEndian(bytes) {
  return bytes.reduce((sum, byte) => (sum << 8n) | BigInt(byte), 0n);
}

function toBigEndian(number, length) {
  return Array.from({ length }, (_, n) => Number((number >> BigInt(8 * (length - 1 - n))) & 255n));
}
