// SHA-256 and Ed25519: the browser's, where it has them. It has neither on plain HTTP, which is how
// a club's own network is often served, and an older browser lacks Ed25519.

/** Arguments and digests are bytes. */
export async function sha256(message) {
  if (crypto.subtle) return new Uint8Array(await crypto.subtle.digest("SHA-256", message));
  return (await import("./sha2.js")).sha256(message);
}

export async function isSignedBy(publicKey, message, signature) {
  if (crypto.subtle) {
    try {
      const key = await crypto.subtle.importKey("raw", publicKey, "Ed25519", false, ["verify"]);
      return await crypto.subtle.verify("Ed25519", key, signature, message);
    } catch (error) {
      if (error.name === "DataError") return false; // not a key at all
      if (error.name !== "NotSupportedError") throw error;
    }
  }
  return (await import("./ed25519.js")).isSignedBy(publicKey, message, signature);
}
