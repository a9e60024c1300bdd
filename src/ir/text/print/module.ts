import type { Module } from '../../module.ts';
import type { ClassDef } from '../../types/declarations.ts';
import { TypeStore } from '../../types/store.ts';
import { BareName, FORMAT_VERSION, spell, spellPath, spellSelector, spellTypeName } from '../spelling.ts';
import { FunctionPrinter } from './function.ts';
import { SharedNames } from './shared.ts';
import { TypePrinter } from './types.ts';

export function printModule(module: Module): string {
  const shared = new SharedNames(module);
  const globals = [...module.globals.values()].map(
    (global) =>
      `global ${spellPath(global)}: ${shared.types.type(global.type)} = ${shared.constant(global.initial)}`,
  );
  const untouched = new Map(Object.entries(new TypeStore().core));
  const classes = module.allClasses().map((cls) => {
    const types = new TypePrinter(module, shared.aliases, cls.typeParameters);
    const original = untouched.get(cls.name);
    return original ? printExtension(module, types, cls, original) : printClass(module, types, cls);
  });
  const functions = [...module.functions.values()].map((fn) =>
    new FunctionPrinter(module, fn, shared).lines().map(({ text }) => text),
  );
  const header = [
    `rir ${FORMAT_VERSION} complete`,
    ...(module.main ? [`entry ${spellPath(module.main)}`] : []),
    ...[...module.exports].map(
      ([name, each]) => `export ${each.kind} ${spell(BareName.simple, name)} = ${spellPath(each.function)}`,
    ),
  ];
  const declarations = module.declarations
    .split('\n')
    .slice(0, -1)
    .map((line) => `declare ${JSON.stringify(line)}`);
  return [header, declarations, shared.declarations(), globals, ...classes, ...functions]
    .filter((lines) => lines.length > 0)
    .map((lines) => `${lines.join('\n')}\n`)
    .join('\n');
}

function printClass(module: Module, types: TypePrinter, cls: ClassDef): string[] {
  const { superclass, interfaces, typeParameters } = cls;
  const generics = typeParameters.map((variable) => types.declaration(variable)).join(', ');
  const words = [
    module.isAbstract(cls) && 'abstract',
    module.isErased(cls) && 'erased',
    `class ${spellTypeName(cls.name)}${generics && `<${generics}>`}`,
    superclass && superclass !== module.types.object && `extends ${types.type(superclass)}`,
    interfaces.length > 0 && `implements ${interfaces.map((type) => types.type(type)).join(', ')}`,
    cls.displayName !== cls.name && `displayed ${JSON.stringify(cls.displayName)}`,
  ];
  return braced(
    `${words.filter(Boolean).join(' ')}${erasedClause(module, types, cls)}`,
    members(module, types, cls, 0),
  );
}

/** What the module has added to a core class, if anything. */
function printExtension(module: Module, types: TypePrinter, cls: ClassDef, original: ClassDef): string[] {
  const isAbstract = module.isAbstract(cls);
  const flag = isAbstract === original.isDeclaredAbstract ? '' : isAbstract ? ' abstract' : ' concrete';
  const lines = members(module, types, cls, original.declaredFields.length);
  const clauses = `${flag}${erasedClause(module, types, cls)}`;
  return clauses || lines.length > 0 ? braced(`extend ${cls.name}${clauses}`, lines) : [];
}

function erasedClause(module: Module, types: TypePrinter, cls: ClassDef): string {
  const erased = cls.typeParameters.filter((variable) => module.isErased(variable));
  return erased.length > 0 ? ` erased ${erased.map((variable) => types.variable(variable)).join(', ')}` : '';
}

function members(module: Module, types: TypePrinter, cls: ClassDef, firstField: number): string[] {
  const fields = module
    .fieldsOf(cls)
    .slice(firstField)
    .map(
      ({ mutable, name, type }) =>
        `${mutable ? 'var' : 'final'} ${spell(BareName.member, name)}: ${types.type(type)}`,
    );
  const methods = [...module.methodsOf(cls)].map(
    ([selector, entry]) => `method ${spellSelector(selector)} -> ${spellPath(entry)}`,
  );
  return [...fields, ...methods];
}

function braced(header: string, lines: readonly string[]): string[] {
  return lines.length > 0 ? [`${header} {`, ...lines.map((line) => `  ${line}`), '}'] : [`${header} {}`];
}
