import { filterByTitle } from "../lib/arguments.ts";
import { formatNumber, reportViolation, PRODUCT_NAME, printDetail, printTable } from "../lib/report.ts";

interface Measure {
  title: string;
  /** The costs, by name. Ours are those whose names start with `OURS`. */
  take(): Promise<Record<string, number>>;
  /** What we are held against, and the most that we may cost as a multiple of it. */
  against?: string;
  threshold?: number;
}

export async function printMeasures(measures: Measure[]): Promise<void> {
  const rows: string[][] = [];
  for (const measure of filterByTitle(measures)) {
    const { title, against, threshold } = measure;
    const costs = await measure.take();
    printDetail(title, costs);
    const ours = Object.entries(costs).flatMap(([name, cost]) => (name.startsWith(PRODUCT_NAME) ? [cost] : []));
    const ratio = against ? Math.max(...ours) / costs[against]! : NaN;
    if (threshold && !(ratio <= threshold))
      reportViolation(`${title}: ${formatNumber(ratio, 2)} times ${against}, over ${threshold}`);
    const comparison = against ? [`${formatNumber(costs[against]!)}, ${against}`, formatNumber(ratio, 2)] : ["", ""];
    rows.push([title, ours.map((cost) => formatNumber(cost)).join(" / "), ...comparison, String(threshold ?? "")]);
  }
  printTable(["Cost", PRODUCT_NAME, "Against", "Ratio", "Threshold"], rows);
}
