import { daysBetween } from "../../../scoring/days.ts";
import { describeAlert, describeMove, isRoutine } from "../../../scoring/moves.ts";
import { html, type Markup } from "../../lib/html.ts";
import { repositoryLinks } from "../../lib/repository.ts";
import type { ComponentView } from "./view.ts";

const WIDTH = 600;
const MAX_LISTED = 30;

export function history({
  component: { history, file, tools },
  date: end,
  rubric,
  repository,
}: ComponentView): Markup | undefined {
  const start = history[0]?.date;
  if (!start || !end) return undefined;
  const marks = [100, rubric.bands.high, rubric.bands.medium, 0];
  const span = daysBetween(start, end);
  const spots = history.map(({ date, score }) => [Math.round((WIDTH * daysBetween(start, date)) / span), 100 - score]);
  const line = `${spots.map(([x, y], index) => (index === 0 ? `M${x} ${y}` : `H${x}V${y}`)).join("")}H${WIDTH}`;
  // A run of days on which only time passed is one move.
  const isShown = (index: number) => !isRoutine(history[index]) || !isRoutine(history[index + 1]);
  const dots = spots.flatMap(([x, y], index) => (isShown(index) ? `M${x} ${y}h0` : [])).join("");
  const chart = html`<figure class="chart"><svg aria-hidden="true">
      ${marks.map((mark) => html`<text y="${100 - mark}%">${mark}</text>`)}
      <svg viewBox="0 0 ${WIDTH} 100" preserveAspectRatio="none" aria-hidden="true">
        <path d="${marks.map((mark) => `M0 ${100 - mark}H${WIDTH}`)}"/><path d="${line}"/><path d="${dots}"/>
      </svg></svg>
    <figcaption><time>${start}</time> <time>${end}</time></figcaption></figure>`;

  const moves = history.filter((_, index) => isShown(index));
  const rows = moves.map((move, index) => {
    const before = moves[index - 1];
    const why = before ? describeMove(move) : ["First score", ...(move.raised ?? []).map(describeAlert)].join(". ");
    return html`<li><time>${move.date}</time><b>${before && `${before.score} → `}${move.score}</b><p>${why}</p></li>`;
  });
  const links = repositoryLinks(repository);
  const [evidence, capture] = [links.evidence(file), tools.length > 0 && links.capture(file, "commits")];
  return html`<h2>Score over time</h2>${span > 0 && chart}<ul class="lines">${rows.slice(-MAX_LISTED).reverse()}</ul>
    ${rows.length > MAX_LISTED && html`<p class="aside">The newest ${MAX_LISTED} of ${rows.length} moves.</p>`}
    ${evidence && html`<p class="aside">Every change, as a diff in git: <a href="${evidence}">the evidence</a>${capture && html` and <a href="${capture}">what it serves</a>`}.</p>`}`;
}
