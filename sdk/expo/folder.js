import { Directory, File, Paths } from "expo-file-system";

/**
 * JSON in ASCII: its length is its size, and half of it is still text that can be read.
 * @param {unknown} value
 */
export function encode(value) {
  const escape = (/** @type {string} */ unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, "0")}`;
  return JSON.stringify(value).replace(/[\u007f-\uffff]/g, escape);
}

/**
 * A directory of small files. Its calls are synchronous, so what a call stored survives a kill right after it.
 * A write is not atomic. Any call can throw.
 */
export class Folder {
  /** @param {string[]} path */
  constructor(...path) {
    this.path = ["tapline", ...path];
  }

  names() {
    const directory = new Directory(Paths.document, ...this.path);
    return directory.exists ? directory.list().map((file) => file.name) : [];
  }

  /** @param {string} name */
  read(name) {
    const file = new File(Paths.document, ...this.path, name);
    return file.exists ? file.textSync() : "";
  }

  /**
   * @param {string} name
   * @param {string} text
   */
  write(name, text) {
    const directory = new Directory(Paths.document, ...this.path);
    if (!directory.exists) directory.create({ intermediates: true });
    const file = new File(directory, name);
    // Until Expo added writeSync, write was the synchronous one.
    if (file.writeSync) file.writeSync(text);
    else file.write(text);
  }

  /** @param {string} name */
  remove(name) {
    const file = new File(Paths.document, ...this.path, name);
    if (file.exists) file.delete();
  }
}
