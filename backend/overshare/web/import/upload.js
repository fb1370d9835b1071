// Turns what the user dropped or chose into uploads. The backend says which files hold posts.

import { api } from "../session.js";
import { listZip } from "./zip.js";

const PIECE_BYTES = 2 * 1024 * 1024;
const MAY_HOLD_POSTS = /\.(js|json|csv|tsv|jsonl|ndjson)$/i;

/**
 * @typedef {import("./zip.js").Member} Member
 * @typedef {{name: string, single: boolean, list: () => Promise<Member[]>}} Source
 */

/** @param {File} file @returns {Member} */
function fileMember(file, path = file.name) {
  return { path, size: file.size, open: async () => file.stream() };
}

/** @param {FileSystemEntry} entry @returns {Promise<Member[]>} */
async function walk(entry) {
  if (entry.isFile) {
    if (!MAY_HOLD_POSTS.test(entry.name)) return [];
    const file = await new Promise((...settle) =>
      /** @type {FileSystemFileEntry} */ (entry).file(...settle),
    );
    return [fileMember(file, entry.fullPath.slice(1))];
  }
  const reader = /** @type {FileSystemDirectoryEntry} */ (entry).createReader();
  const members = [];
  for (;;) {
    /** @type {FileSystemEntry[]} */
    const children = await new Promise((...settle) => reader.readEntries(...settle));
    if (!children.length) return members;
    for (const child of children) members.push(...(await walk(child)));
  }
}

/** @param {File[]} files @returns {Source[]} */
export function sourcesOfFiles(files) {
  const folder = files[0]?.webkitRelativePath.split("/")[0];
  if (folder) {
    const members = files.map((file) => fileMember(file, file.webkitRelativePath));
    return [{ name: folder, single: false, list: async () => members }];
  }
  // Loose files of an X archive are read together: one names the account, another completes long posts.
  const scripts = files.filter(({ name }) => name.endsWith(".js"));
  const together = scripts.length > 1 ? scripts : [];
  const sources = files
    .filter((file) => !together.includes(file))
    .map((file) => {
      const isZip = /\.zip$/i.test(file.name);
      const list = async () => (isZip ? listZip(file) : [fileMember(file)]);
      return { name: file.name, single: !isZip, list };
    });
  if (!together.length) return sources;
  const members = together.map((file) => fileMember(file));
  return [...sources, { name: "X archive files", single: false, list: async () => members }];
}

/** Call it inside the drop event, after which the browser withholds the items. @param {DataTransfer} dropped */
export function sourcesOfDrop(dropped) {
  const files = [];
  /** @type {Source[]} */
  const folders = [];
  for (const item of dropped.items) {
    const [entry, file] = [item.webkitGetAsEntry(), item.getAsFile()];
    if (entry?.isDirectory)
      folders.push({ name: entry.name, single: false, list: () => walk(entry) });
    else if (file) files.push(file);
  }
  return [...folders, ...sourcesOfFiles(files)];
}

/**
 * Sends the files that hold posts, and gives the path at which to start the import.
 * @param {Source} source @param {(share: number) => void} onProgress @param {AbortSignal} signal
 */
export async function upload({ name, single, list }, onProgress, signal) {
  const members = (await list()).filter(({ path }) => single || MAY_HOLD_POSTS.test(path));
  const files = Object.fromEntries(members.map(({ path, size }) => [path, size]));
  /** @type {{id: string, wanted: string[]}} */
  const { id, wanted } = await api("/uploads", { body: { name, single, files }, signal });
  const total = wanted.reduce((sum, path) => sum + (files[path] ?? 0), 0);

  let sent = 0;
  let held = new Blob();
  async function send() {
    const piece = held.slice(0, PIECE_BYTES);
    await api(`/uploads/${id}`, { method: "PATCH", body: piece, signal });
    held = held.slice(PIECE_BYTES);
    sent += piece.size;
    onProgress(sent / total);
  }

  for (const path of wanted) {
    const member = /** @type {Member} */ (members.findLast((each) => each.path === path));
    for await (const chunk of await member.open()) {
      held = new Blob([held, chunk]);
      while (held.size >= PIECE_BYTES) await send();
    }
  }
  if (held.size) await send();
  return `/uploads/${id}/import`;
}
