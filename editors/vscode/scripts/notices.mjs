// Collects the licence notices of the npm packages that a bundle contains.
import { readdirSync, readFileSync } from "node:fs";
import path from "node:path";

/**
 * @param {string[]} inputs The paths of the bundled files.
 * @returns {string} The notices, in the form that .ci/notices uses for Go modules.
 */
export function npmNotices(inputs) {
  const folders = inputs.flatMap((input) => /^.*node_modules\/(?:@[^/]+\/)?[^/]+/.exec(input) ?? []);
  return [...new Set(folders)]
    .sort()
    .map((folder) => {
      const name = folder.replace(/^.*node_modules\//, "");
      const files = readdirSync(folder).filter((file) => /^(licen[cs]e|copying|notice|thirdpartynotices)/i.test(file));
      if (files.length === 0) {
        throw new Error(`${name} has no licence file in ${folder}`);
      }
      return files.map((file) => `\n======== ${name}: ${file} ========\n\n${readFileSync(path.join(folder, file), "utf8")}`).join("");
    })
    .join("");
}
