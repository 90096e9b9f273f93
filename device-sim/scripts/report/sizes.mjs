// The library's bytes of flash, and how it was built.

import { readFileSync } from "node:fs";
import { join } from "node:path";
import { run } from "../../../scripts/run.mjs";

const settingsOf = ({ folder }) => JSON.parse(readFileSync(join(folder, "measure.json"), "utf8"));

export function measureSizes(build) {
  function flashBytes(link) {
    const elf = join(build.folder, `size_${link}.elf`);
    const table = run(settingsOf(build).sizeProgram, [elf], { stdio: "pipe", encoding: "utf8" });
    const [textAndConstants, data] = table.split("\n")[1].match(/\d+/g).map(Number);
    return textAndConstants + data;
  }
  return {
    libraryBytes: flashBytes("library"),
    memberBytes: flashBytes("member"),
    everyFunctionBytes: flashBytes("everything"),
    p256Bytes: flashBytes("member_with_p256") - flashBytes("member"),
    daaSignerBytes: flashBytes("daa_signer"),
    daaMemberBytes: flashBytes("daa_member"),
  };
}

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
