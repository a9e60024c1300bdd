import type { ClassDef } from './declarations.ts';
import type { TypeStore } from './store.ts';

const CORE_CLASS_NAMES = [
  'Object',
  'Null',
  'bool',
  'Comparable',
  'num',
  'int',
  'double',
  'Pattern',
  'String',
  'Function',
  'Record',
  'Type',
  'Iterable',
  'List',
  '_Cell',
] as const;

export type CoreClassName = (typeof CORE_CLASS_NAMES)[number];

/**
 * The classes that every module has, because constants, instructions or the subtype relation need
 * them. A `_Cell` holds a captured variable that can be reassigned.
 */
export type CoreClasses = Readonly<Record<CoreClassName, ClassDef>>;

export function isCoreClassName(name: string): name is CoreClassName {
  return CORE_CLASS_NAMES.some((coreName) => coreName === name);
}

export function createCoreClasses(create: (name: CoreClassName) => ClassDef): CoreClasses {
  return {
    Object: create('Object'),
    Null: create('Null'),
    bool: create('bool'),
    Comparable: create('Comparable'),
    num: create('num'),
    int: create('int'),
    double: create('double'),
    Pattern: create('Pattern'),
    String: create('String'),
    Function: create('Function'),
    Record: create('Record'),
    Type: create('Type'),
    Iterable: create('Iterable'),
    List: create('List'),
    _Cell: create('_Cell'),
  };
}

/** Gives the core classes their hierarchy, which `lib/` repeats and may not change. */
export function defineCoreClasses(types: TypeStore): void {
  const { core } = types;
  for (const cls of Object.values(core)) if (cls !== core.Object) cls.superclass = types.object;
  for (const [cls, name] of [
    [core.Comparable, 'T'],
    [core.Iterable, 'E'],
    [core.List, 'E'],
  ] as const) {
    const variable = types.newVariable(name);
    variable.owner = cls;
    cls.typeParameters = [variable];
  }
  core.num.interfaces = [types.interface(core.Comparable, [types.num])];
  core.int.superclass = types.num;
  core.double.superclass = types.num;
  core.String.interfaces = [types.interface(core.Comparable, [types.string]), types.interface(core.Pattern)];
  core.List.superclass = types.interface(core.Iterable, types.thisType(core.List).arguments);
  core._Cell.addField('value', types.dynamic, true);
  for (const cls of [core.Comparable, core.num, core.Pattern, core.Record, core.Iterable]) {
    cls.isDeclaredAbstract = true;
  }
  const natives = [
    core.Null,
    core.bool,
    core.int,
    core.double,
    core.String,
    core.Function,
    core.Type,
    core.List,
  ];
  for (const cls of natives) cls.isNative = true;
}
