// What this browser remembers. Storage can be refused, as it often is inside another site's frame.

const unsaved = new Map();

export function recall(key) {
  if (unsaved.has(key)) return unsaved.get(key);
  try {
    return JSON.parse(localStorage.getItem(`triomphe.${key}`));
  } catch {
    return null;
  }
}

export function remember(key, value) {
  try {
    localStorage.setItem(`triomphe.${key}`, JSON.stringify(value));
  } catch {
    unsaved.set(key, value);
  }
}

export function forget(key) {
  unsaved.delete(key);
  try {
    localStorage.removeItem(`triomphe.${key}`);
  } catch {
    // Storage is refused, so it holds nothing.
  }
}

export function storedKeys() {
  try {
    const saved = Object.keys(localStorage).filter((key) => key.startsWith("triomphe."));
    return [...unsaved.keys(), ...saved.map((key) => key.slice("triomphe.".length))];
  } catch {
    return [...unsaved.keys()];
  }
}
