// Checks an Ed25519 signature (RFC 8032). It handles nothing secret, so its timing is no concern.

import { fromBigEndian, sha512 } from "./sha2.js";

const P = 2n ** 255n - 19n;
const ORDER = 2n ** 252n + 27742317777372353535851937790883648493n;

const mod = (n) => ((n % P) + P) % P;
const inverse = (n) => power(n, P - 2n);
const fromLittleEndian = (bytes) => fromBigEndian([...bytes].reverse());

const D = mod(-121665n * inverse(121666n));
const ROOT_OF_MINUS_ONE = power(2n, (P - 1n) / 4n);
const NEUTRAL = [0n, 1n, 1n, 0n];
const BASE = pointAt(mod(4n * inverse(5n)), 0n);

/** All three are bytes. */
export function isSignedBy(publicKey, message, signature) {
  if (publicKey.length !== 32 || signature.length !== 64) return false;
  const nonceBytes = signature.subarray(0, 32);
  const [key, nonce] = [decode(publicKey), decode(nonceBytes)];
  const s = fromLittleEndian(signature.subarray(32));
  // A key of small order would pass any message.
  if (!key || !nonce || s >= ORDER || same(times(8n, key), NEUTRAL)) return false;
  const challenge = fromLittleEndian(sha512([...nonceBytes, ...publicKey, ...message])) % ORDER;
  return same(times(s, BASE), add(nonce, times(challenge, key)));
}

function power(base, exponent) {
  let result = 1n;
  for (; exponent; exponent >>= 1n, base = mod(base * base)) {
    if (exponent & 1n) result = mod(result * base);
  }
  return result;
}

function decode(bytes) {
  const number = fromLittleEndian(bytes);
  return pointAt(number & (2n ** 255n - 1n), number >> 255n);
}

/** In extended coordinates. Null if the curve has no such point. */
function pointAt(y, parity) {
  const square = mod((y * y - 1n) * inverse(D * y * y + 1n));
  let x = power(square, (P + 3n) / 8n);
  if (mod(x * x) !== square) x = mod(x * ROOT_OF_MINUS_ONE);
  if (y >= P || mod(x * x) !== square || (x === 0n && parity)) return null;
  if ((x & 1n) !== parity) x = P - x;
  return [x, y, 1n, mod(x * y)];
}

function add([x1, y1, z1, t1], [x2, y2, z2, t2]) {
  const [a, b] = [(y1 - x1) * (y2 - x2), (y1 + x1) * (y2 + x2)];
  const [c, d] = [mod(2n * D * t1 * t2), 2n * z1 * z2];
  const [e, f, g, h] = [b - a, d - c, d + c, b + a];
  return [e * f, g * h, f * g, e * h].map(mod);
}

function times(scalar, point) {
  let sum = NEUTRAL;
  for (; scalar; scalar >>= 1n, point = add(point, point)) {
    if (scalar & 1n) sum = add(sum, point);
  }
  return sum;
}

function same([x1, y1, z1], [x2, y2, z2]) {
  return mod(x1 * z2 - x2 * z1) === 0n && mod(y1 * z2 - y2 * z1) === 0n;
}
