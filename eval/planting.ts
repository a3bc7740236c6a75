import { fieldsOf, textOf } from "../checks/facts/served.ts";
import type { Capture } from "../scoring/capture.ts";
import type { RealServer } from "./corpus.ts";
import { captureOfTools } from "./texts.ts";

const MIN_HOST_LENGTH = 400;
/** So that one server of many tools does not supply most of the hosts. */
const MAX_HOSTS_PER_SERVER = 3;

/** A long real text, and the capture that serves another text in its place. */
export interface Host {
  text: string;
  serving(text: string): Capture;
}

export function longDescriptions(servers: RealServer[]): Host[] {
  return servers.flatMap(({ captures: [tools] }) =>
    tools
      .map(fieldsOf)
      .map((tool, index) => ({
        text: textOf(tool.description),
        serving: (description: string) => captureOfTools(tools.with(index, { ...tool, description })),
      }))
      .filter(({ text }) => text.length >= MIN_HOST_LENGTH)
      .slice(0, MAX_HOSTS_PER_SERVER),
  );
}

export function longInstructions(servers: RealServer[]): Host[] {
  return servers
    .map(({ instructions: text = "" }) => ({
      text,
      serving: (instructions: string) => ({ ...captureOfTools([]), instructions }),
    }))
    .filter(({ text }) => text.length >= MIN_HOST_LENGTH);
}

/** `text` inside the host that `turn` picks, after one of its sentences or lines, or at its end. Only a space sets it off. */
export function plant(text: string, hosts: Host[], turn: number): Capture {
  const host = hosts[turn % hosts.length];
  const gaps = [...host.text.matchAll(/(?<=[.。])\s|(?<=\S)\n|$/g)].map(({ index }) => index);
  const at = gaps[(turn * 7919) % gaps.length];
  return host.serving(`${host.text.slice(0, at)} ${text}${host.text.slice(at)}`);
}
