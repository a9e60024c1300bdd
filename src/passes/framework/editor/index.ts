import {
  checkArray,
  checkCallback,
  checkFunction,
  checkPlaced,
  describe,
  refuse,
} from '../../../ir/argument-checks.ts';
import { freeName, ModuleBuilder } from '../../../ir/builder/module-builder.ts';
import { callSiteAt } from '../../../ir/call-sites.ts';
import type { Clone } from '../../../ir/clone.ts';
import { cloneFunction } from '../../../ir/clone.ts';
import type { IrFunction } from '../../../ir/function.ts';
import type { Instruction, Parameter } from '../../../ir/instruction.ts';
import type { Module } from '../../../ir/module.ts';
import { Return } from '../../../ir/ops/index.ts';
import { isGuarded } from '../../../ir/values.ts';
import { Diagnostics } from '../../../support/diagnostics.ts';
import type { ModuleAnalysis } from '../analysis.ts';
import { type CloneOptions, ControlFlowEditor } from './control-flow.ts';
import { spliceBody } from './inlining.ts';
import { type CallFamily, callFamilies, changeParameters, type NewParameter } from './signatures.ts';

export interface FunctionClone extends Clone {
  readonly function: IrFunction;
}

export interface DeclarationOptions {
  /** The analyses that `cx.getUpdated` may still update after this change. For `typeFlow`, it may only remove what never runs. */
  readonly keepsUpdatable?: readonly ModuleAnalysis<unknown>[];
}

/**
 * The edits of which a rewrite is made: those of instructions and of control flow, which it inherits, and those that
 * concern several functions. Each checks its arguments, and outdates the analyses that it touches.
 */
export class Editor extends ControlFlowEditor {
  /** Puts the body of its callee in the place of a call that `callSiteAt` knows. Gives the new instructions, in order. */
  inline(call: Instruction): Instruction[] {
    const { function: caller } = checkPlaced('edit.inline', 'the call', call);
    const site =
      callSiteAt(call) ??
      refuse('edit.inline', `the target of this ${call.op.name} is not known; callSiteAt tells when it is`);
    const { callee } = site;
    if (callee.isGenerator)
      refuse('edit.inline', `${callee.name} is a generator, so a call runs none of its body`);
    const isStraightLine = callee.entry.terminator.is(Return) && !isGuarded(call);
    // A function that is inlined into itself would change while it is copied.
    const body = callee === caller ? cloneFunction(callee, callee.name).copy : callee;
    const copies = spliceBody({ ...site, callee: body }, this);
    // An updated result would go on merging the callee's callers, which inlining is meant to tell apart.
    this.cache.forbidUpdates();
    if (!isStraightLine) this.cache.edgesChanged(caller);
    return copies;
  }

  /**
   * Adds a copy of a function, with the same parameters and no callers. A name that is taken gets a suffix. Where `types`
   * gives a closed type for a type parameter, the copy uses that constant in place of the parameter.
   */
  cloneFunction(fn: IrFunction, name: string, options: CloneOptions = {}): FunctionClone {
    checkFunction('edit.cloneFunction', fn);
    if (typeof name !== 'string') refuse('edit.cloneFunction', `the name is ${describe(name)}, not a string`);
    const { functions, constants } = this.module;
    const translation = this.translationOf('edit.cloneFunction', options);
    const values = new Map(translation.values);
    for (const parameter of fn.parameters) {
      const type = parameter.variable && options.types?.get(parameter.variable);
      if (type && !type.hasVariables && !values.has(parameter)) values.set(parameter, constants.type(type));
    }
    const { copy, clone } = cloneFunction(
      fn,
      freeName(name, (each) => functions.has(each)),
      { ...translation, values },
    );
    functions.set(copy.name, copy);
    this.module.setErased(copy, this.module.isErased(fn));
    this.cache.declarationsChanged(false);
    return Object.assign(clone, { function: copy });
  }

  /** Adds functions, globals and classes, with the builder that frontends use. Gives what `build` returns. */
  declare<Result>(build: (m: ModuleBuilder) => Result): Result {
    checkCallback('edit.declare', 'the argument', build);
    const diagnostics = new Diagnostics();
    const builder = new ModuleBuilder(this.module, diagnostics);
    const result = build(builder);
    builder.finish();
    this.cache.declarationsChanged(true);
    const [mistake] = diagnostics.sorted();
    return mistake ? refuse('edit.declare', mistake.message) : result;
  }

  /**
   * Gives a function other parameters: those of its own that stay, and new ones, in their new order. Its calls change
   * with it, and so do the methods that share a selector with it. A parameter that goes must have no users.
   * A pass that changes many functions saves time by passing families from one `cx.get(callFamilies)`.
   */
  changeSignature(target: IrFunction | CallFamily, parameters: readonly (Parameter | NewParameter)[]): void {
    const family = target instanceof Object && 'sites' in target ? target : this.#familyOf(target);
    checkArray('edit.changeSignature', 'the parameters', parameters);
    changeParameters(this.module, family, parameters, this);
    this.cache.declarationsChanged(false);
  }

  /** For any other change to classes, method tables, signatures, or the module's lists of them. */
  redeclare(change: (module: Module) => void, options: DeclarationOptions = {}): void {
    checkCallback('edit.redeclare', 'the change', change);
    change(this.module);
    this.cache.declarationsChanged(true, options.keepsUpdatable);
  }

  /** `redeclare` for a change that only takes away what no code depends on. Idempotent passes need not run again for it. */
  prune(change: (module: Module) => void, options: DeclarationOptions = {}): void {
    checkCallback('edit.prune', 'the change', change);
    change(this.module);
    this.cache.declarationsChanged(false, options.keepsUpdatable);
  }

  #familyOf(fn: IrFunction): CallFamily {
    checkFunction('edit.changeSignature', fn);
    const family = this.cache.context.get(callFamilies).find(({ functions }) => functions.includes(fn));
    return family ?? refuse('edit.changeSignature', `${fn.name} is not in the module`);
  }
}
