// What to offer whom. The server decides for itself.

import { get } from "../site/api.js";
import { me } from "../site/session.js";

export async function myRole() {
  try {
    return me() && (await get("/v1/me")).role;
  } catch (problem) {
    if (problem.status === 401 || problem.status === 403) return null;
    throw problem;
  }
}

export const organizes = (role) => role === "organizer" || role === "admin";

export function rightsOver({ organizer, directors }, role) {
  const isMe = ({ player }) => player === me()?.id;
  const organize = role === "admin" || isMe(organizer);
  const direct = role === "admin" || directors.some(isMe);
  return { organize, direct, officiate: organize || direct, register: organizes(role) };
}
