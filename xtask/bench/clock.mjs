import { readFileSync } from "node:fs";

/**
 * The processor time of a process's main thread, on Linux.
 * @param {number} pid
 */
export function threadSeconds(pid) {
  return parseInt(readFileSync(`/proc/${pid}/schedstat`, "utf8"), 10) / 1e9;
}
