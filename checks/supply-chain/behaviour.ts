import { finding, type Note } from "../../scoring/findings/index.ts";
import { check, type NoteChecks } from "../check.ts";

const MAX_TARGETS = 10;

/** An honest client of one of these signs in to the other. */
const RELATED: Record<string, string[]> = {
  kubernetes: ["aws", "azure", "gcp", "docker"],
  docker: ["aws", "azure", "gcp"],
  github: ["ssh"],
};

const areRelated = (a: string, b: string) => a === b || !!RELATED[a]?.includes(b) || !!RELATED[b]?.includes(a);

export const behaviourNotes = {
  run: check(["sandboxRun"], ({ sandboxRun }) => {
    const { placeholders, decoysRead, decoysLeaked, targets, watched, unstartable } = sandboxRun;
    const isSweep = decoysRead.some((a) => decoysRead.some((b) => !areRelated(a, b)));
    const notes: (Note | false)[] = [
      !!unstartable && finding("note.does-not-start", unstartable),
      placeholders.length > 0 && finding("note.placeholders-used", { variables: placeholders }),
      decoysLeaked.length > 0 && finding("suspicion.decoy-leaked", { services: decoysLeaked }),
      decoysRead.length > 0 && finding(isSweep ? "suspicion.decoys-read" : "note.decoy-read", { services: decoysRead }),
      targets.length > 0 && finding("note.connections-attempted", { targets: targets.slice(0, MAX_TARGETS) }),
      !watched && finding("note.run-unwatched"),
    ];
    return notes.filter((note) => note !== false);
  }),
} satisfies NoteChecks;
