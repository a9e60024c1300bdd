import { Mentions } from '../../../ir/analysis/mentions.ts';
import type { Constant } from '../../../ir/constants.ts';
import type { Module } from '../../../ir/module.ts';

/** Adds to a module every class that its functions, globals and classes mention, if only as a type. */
export function declareMentionedClasses(module: Module): void {
  const mentions = new Mentions();
  const constants = new Set<Constant>();
  for (const cls of module.classes.values()) mentions.addClass(cls);
  for (const { type, initial } of module.globals.values()) {
    mentions.addType(type);
    constants.add(initial);
  }
  for (const fn of module.functions.values()) {
    mentions.addSignature(fn);
    for (const { defaultValue } of fn.parameters) if (defaultValue) constants.add(defaultValue);
    for (const instruction of fn.instructions()) {
      mentions.addInstruction(instruction);
      for (const input of instruction.inputs) if (input.kind === 'constant') constants.add(input);
    }
  }
  for (const constant of constants) {
    mentions.addConstant(constant);
    for (const part of constant.parts) constants.add(part);
  }

  const core = new Set(Object.values(module.types.core));
  for (const cls of mentions.classes(module)) if (!core.has(cls)) module.classes.set(cls.name, cls);
}
