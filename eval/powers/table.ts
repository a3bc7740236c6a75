const Z = 1.96;

/** A share, with its 95% Wilson interval. */
function share(count: number, total: number): string {
  if (total === 0) return "none";
  const centre = (count + Z ** 2 / 2) / (total + Z ** 2);
  const reach = (Z * Math.sqrt((count * (total - count)) / total + Z ** 2 / 4)) / (total + Z ** 2);
  const percent = (value: number) => Math.round(100 * value);
  return `${((100 * count) / total).toFixed(1)}% (${percent(centre - reach)}–${percent(centre + reach)}), ${count} of ${total}`;
}

export function tableOf(counts: Record<string, Record<"tools" | "right" | "found" | "labelled", number>>): string {
  const rows = Object.entries(counts).map(
    ([part, { tools, right, found, labelled }]) =>
      `| ${part} | ${tools.toLocaleString("en")} | ${share(right, found)} | ${share(right, labelled)} |`,
  );
  return ["| Sample | Tools | Precision | Recall |", "| --- | --- | --- | --- |", ...rows].join("\n");
}
