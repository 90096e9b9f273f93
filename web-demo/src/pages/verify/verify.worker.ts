import { serve } from "../../workers/serve.js";
import { candidatesOf } from "./work/candidates.js";
import { makeExample } from "./work/examples.js";
import { judge } from "./work/judge.js";
import { noteOfFile, noteOfText } from "./work/notes.js";

const worker = { candidatesOf, judge, makeExample, noteOfFile, noteOfText };

export type VerifyWorker = typeof worker;
serve(worker);
