// The library's bytes of flash, and how it was built.

import { readFileSync } from "node:fs";
import { join } from "node:path";
import { run } from "../../../scripts/run.mjs";
import { nameInC } from "./board.mjs";

const settingsOf = ({ folder }) => JSON.parse(readFileSync(join(folder, "measure.json"), "utf8"));

/** Of a link that firmware/measure/CMakeLists.txt names. */
function flashBytes(build, link) {
  const elf = join(build.folder, `size_${nameInC(link)}.elf`);
  const table = run(settingsOf(build).sizeProgram, [elf], { stdio: "pipe", encoding: "utf8" });
  const [textAndConstants, data] = table.split("\n")[1].match(/\d+/g).map(Number);
  return textAndConstants + data;
}

export const measureSizes = (build, curve) => ({
  libraryBytes: flashBytes(build, `${curve}_library`),
  memberBytes: flashBytes(build, `${curve}_member`),
  daaSignerBytes: flashBytes(build, `${curve}_daa_signer`),
  daaMemberBytes: flashBytes(build, `${curve}_daa_member`),
  ...(curve === "fp256bn" && {
    everyFunctionBytes: flashBytes(build, "everything"),
    p256Bytes: flashBytes(build, "member_with_p256") - flashBytes(build, "fp256bn_member"),
  }),
});

/** What an operation costs, given the board's answer to it and its link. */
export const costOf = (build, { instructions, stackBytes }, link) => ({
  instructions,
  flashBytes: flashBytes(build, link),
  stackBytes,
});

export function describeBuild(build) {
  const settings = settingsOf(build);
  const listed = (name) => [...new Set(settings[name].split(";"))];
  const shapesCode = (flag) => !/^-(W|ffile-prefix-map)/.test(flag);
  return {
    compiler: settings.compiler,
    flags: listed("options").filter(shapesCode).join(" "),
    switches: listed("definitions"),
    entryPoints: {
      member: listed("memberEntryPoints"),
      library: listed("libraryEntryPoints"),
      daaSigner: listed("daaSignerEntryPoints"),
      daaMember: listed("daaMemberEntryPoints"),
    },
  };
}
