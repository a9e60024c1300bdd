// A leading `$` keeps the runtime's properties apart from a program's and from JavaScript's, so a minifier can rename them.

/** Those of type objects. The runtime's source has them without the `$`, which they get when it is embedded. */
export const TYPE_OBJECT_PROPERTIES: readonly string[] = [
  'answers',
  'bounds',
  'depth',
  'derived',
  'erasedName',
  'form',
  'isOpen',
  'kind',
  'names',
  'parts',
  'positionalCount',
  'requiredCount',
  'requiredNames',
  'supertypes',
  'typeCount',
];

const VALUE_PROPERTIES: readonly string[] = [
  'class',
  'firstThrow',
  'flags',
  'name',
  'sent',
  'type',
  'wrapper',
];

export const RENAMED_PROPERTIES: RegExp = new RegExp(
  `^\\$(${[...TYPE_OBJECT_PROPERTIES, ...VALUE_PROPERTIES].join('|')})$`,
);
