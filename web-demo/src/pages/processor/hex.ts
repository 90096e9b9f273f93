import { abbreviate } from "../../ui/copy.js";

export const formatWord = (word: number) => word.toString(16).padStart(4, "0");

/** Without leading zeros, so that 0 and 1 stand out. */
export const significant = (hex: string) => hex.replace(/^0+(?=.)/, "");

export const shortHex = (hex: string) => abbreviate(significant(hex), 8);
