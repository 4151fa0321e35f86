// Draws sections of horizontal bars: a row for each client, and a column for each metric.
import { formatNumber, PRODUCT_NAME } from "../lib/report.ts";

export interface Column {
  title: string;
  unit: string;
  decimals: number;
  /** By client name. */
  values: Record<string, number>;
  /** The text for a client that has no value. */
  absent?: string;
}

export interface Section {
  title: string;
  detail: string;
  columns: Column[];
}

const [WIDTH, MARGIN, FIRST_COLUMN, COLUMN] = [880, 20, 210, 220];
const [HEADING, ROW, BAR, MAX_BAR_WIDTH, PADDING] = [56, 18, 12, 145, 14];

/** It paints its own background, because a page's theme need not be the system's. */
const STYLE = `
  svg { font: 12px system-ui, -apple-system, "Segoe UI", Helvetica, Arial, sans-serif; fill: #59636e }
  .page { fill: #fff } .rule { fill: #d1d9e0 } .bar { fill: #9aa4af }
  .column { font-weight: 600 } .title { font-size: 14px; font-weight: 600; fill: #1f2328 } .ours { font-weight: 600; fill: #0969da }
  @media (prefers-color-scheme: dark) {
    svg { fill: #9198a1 } .page { fill: #0d1117 } .rule { fill: #3d444d } .bar { fill: #656c76 }
    .title { fill: #f0f6fc } .ours { fill: #4493f8 }
  }
`;

const drawText = (x: number, y: number, content: string, attributes = "") =>
  `<text x="${x}" y="${y}"${attributes && ` ${attributes}`}>${content}</text>`;
const drawRect = (x: number, y: number, width: number, height: number, kind: string) =>
  `<rect class="${kind}" x="${x}" y="${y}" width="${width}" height="${height}"/>`;

function drawColumn(
  { title, unit, decimals, values, absent = "" }: Column,
  names: string[],
  x: number,
  top: number,
): string[] {
  const maxValue = Math.max(...Object.values(values));
  const thresholds = names.flatMap((name, index) => {
    const [y, kind] = [top + index * ROW, name === PRODUCT_NAME ? "ours" : "peer"];
    const value = values[name];
    if (value === undefined) return drawText(x, y + BAR + 1, absent, `class="${kind}"`);
    const length = Math.max(1, Math.round((value / maxValue) * MAX_BAR_WIDTH) || 0);
    return [
      drawRect(x, y + (ROW - BAR) / 2, length, BAR, `bar ${kind}`),
      drawText(x + length + 5, y + BAR + 1, formatNumber(value, value && decimals) + unit, `class="${kind}"`),
    ];
  });
  return [drawText(x, top - 6, title, 'class="column"'), ...thresholds];
}

export function drawBars(title: string, sections: Section[], note: string): string {
  const shapes: string[] = [];
  let y = 0;
  for (const { title, detail, columns } of sections) {
    const names = Object.keys(columns[0]!.values);
    const top = y + HEADING;
    const drawLabel = (name: string, index: number) =>
      drawText(
        FIRST_COLUMN - 10,
        top + index * ROW + BAR + 1,
        name,
        `class="${name === PRODUCT_NAME ? "ours" : "peer"}" text-anchor="end"`,
      );
    y = top + names.length * ROW + PADDING;
    shapes.push(
      drawText(MARGIN, top - 30, `<tspan class="title">${title}</tspan><tspan dx="10">${detail}</tspan>`),
      ...names.map(drawLabel),
      ...columns.flatMap((column, index) => drawColumn(column, names, FIRST_COLUMN + index * COLUMN, top)),
      drawRect(MARGIN, y, WIDTH - 2 * MARGIN, 1, "rule"),
    );
  }
  const height = y + ROW + PADDING;
  return [
    `<svg xmlns="http://www.w3.org/2000/svg" width="${WIDTH}" height="${height}" viewBox="0 0 ${WIDTH} ${height}" role="img">`,
    `<title>${title}</title>`,
    `<style>${STYLE}</style>`,
    drawRect(0, 0, WIDTH, height, "page"),
    ...shapes,
    drawText(MARGIN, y + ROW + 2, note),
    "</svg>\n",
  ].join("\n");
}
