/** Built as a file of its own, because a script that V8 loads from bytecode cannot use `import()`. */
export function importModule<Exports = Record<string, unknown>>(url: string): Promise<Exports> {
  return import(url);
}
