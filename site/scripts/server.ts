// Controls that are the same on every server's page, and so are cheaper to add here than to store in each.
import type { ClientEntry } from "../lib/client-config.ts";
import { CLIENTS } from "../lib/client-formats.ts";
import { copyButton } from "./copy.ts";
import { element } from "./element.ts";

for (const setUp of document.querySelectorAll<HTMLElement>(".set-up")) {
  const [instruction, block] = [element("p", setUp), element(".config", setUp)];
  const servers: Record<string, ClientEntry> = JSON.parse(block.textContent).mcpServers;
  const [name, entry] = Object.entries(servers)[0] as [string, ClientEntry];
  const menu = document.createElement("select");
  menu.append(...Object.keys(CLIENTS).map((client) => new Option(client)));
  menu.addEventListener("change", () => {
    const { where, text } = CLIENTS[menu.value]?.(name, entry) ?? {};
    instruction.textContent = `${menu.value}: ${where}`;
    block.textContent = text ?? "";
    element(".code", setUp).hidden = !text;
  });
  const label = document.createElement("label");
  label.append("Your client", menu);
  const menus = Object.assign(document.createElement("div"), { className: "menus" });
  menus.append(label);
  setUp.prepend(menus);
  instruction.ariaLive = "polite";
}

const page = document.querySelector<HTMLLinkElement>("[rel=canonical]")?.href ?? new URL(".", location.href).href;
document
  .querySelector("#badge img")
  ?.after(copyButton("Copy Markdown", () => `[![mcp-trust score](${page}badge.svg)](${page})`));
