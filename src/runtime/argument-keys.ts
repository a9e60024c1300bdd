export const inheritedKeys: ReadonlySet<string> = new Set([
  'constructor',
  'hasOwnProperty',
  'isPrototypeOf',
  'propertyIsEnumerable',
  'toLocaleString',
  'toString',
  'valueOf',
]);

/** The key under which a closure takes a named argument. No two labels share one, and no object inherits one. */
export function argumentKey(label: string): string {
  if (/^[A-Za-z]\w*$/.test(label) && !inheritedKeys.has(label)) return label;
  return `$${label.replaceAll(/\W/g, (unit) => `$${unit.charCodeAt(0)}$`)}`;
}
