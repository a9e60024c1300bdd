type Cell = string | number | undefined;

/** Prints rows under their keys: `typesBuilt` is headed `types built`. Numbers line up on the right. */
export function printTable<Row extends { readonly [Key in keyof Row]: Cell }>(rows: readonly Row[]): void {
  const [first] = rows;
  if (!first) return;
  const header = Object.keys(first).map((key) =>
    key.replace(/[A-Z]/g, (letter) => ` ${letter.toLowerCase()}`),
  );
  const isNumber = Object.values(first).map((cell) => typeof cell === 'number');
  const format = (cell: unknown): string =>
    typeof cell === 'number'
      ? cell.toLocaleString('en-US', { maximumFractionDigits: 1 })
      : String(cell ?? '');
  const lines = [header, ...rows.map((row) => Object.values(row).map(format))];
  const widths = header.map((_, column) =>
    lines.reduce((width, line) => Math.max(width, line[column]?.length ?? 0), 0),
  );
  for (const line of lines) {
    const cells = line.map((cell, column) =>
      cell[isNumber[column] ? 'padStart' : 'padEnd'](widths[column] ?? 0),
    );
    console.log(cells.join('  ').trimEnd());
  }
}

export function printJson(data: unknown): void {
  console.log(JSON.stringify(data, undefined, 2));
}
