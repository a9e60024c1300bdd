import { nativeClasses } from '../../../ir/roots.ts';
import type { Selector } from '../../../ir/selector.ts';
import type { ClassDef } from '../../../ir/types/declarations.ts';
import { isRecordClass } from '../../../ir/types/records.ts';
import type { ClassElement, MemberElement } from '../../declarations/elements.ts';
import { recordEntry } from '../definitions/records.ts';
import { tearOffGetter } from '../definitions/tear-offs.ts';
import type { Program } from '../program.ts';
import { accepts, memberNameOf } from '../signatures.ts';
import { formalsOf } from './covariance.ts';
import { functionCallEntry, getThenCallEntry, missingMemberEntry } from './dynamic-entries.ts';
import { dynamicEntry, type Entry, typedEntry } from './entries.ts';
import { getterOf, ownerOf } from './targets.ts';

/**
 * Fills the method tables. A class gets an entry for a selector once it has instances, and the
 * selector is used on a receiver whose static class is among its supertypes.
 */
export class Dispatch {
  readonly #program: Program;
  readonly #instantiated = new Set<ClassDef>();
  /** By supertype: the classes that its values can have. */
  readonly #receivers = new Map<ClassDef, Set<ClassDef>>();
  /** By the static class of the receiver. */
  readonly #used = new Map<ClassDef, Set<Selector>>();
  readonly #generated = new Map<Selector, (cls: ClassElement) => Entry | undefined>();

  constructor(program: Program) {
    this.#program = program;
    for (const cls of [program.types.core.Object, ...nativeClasses(program.module)]) this.instantiate(cls);
  }

  get instantiated(): ReadonlySet<ClassDef> {
    return this.#instantiated;
  }

  /** For a selector that names no member: `entryFor` will be asked what each class does for it. */
  generate(selector: Selector, entryFor: (cls: ClassElement) => Entry | undefined): void {
    this.#generated.set(selector, entryFor);
  }

  isInstantiated(cls: ClassDef): boolean {
    return this.#instantiated.has(cls);
  }

  instantiate(cls: ClassDef): void {
    if (this.#instantiated.has(cls)) return;
    this.#instantiated.add(cls);
    this.#program.declarations.validateInstantiated(cls);
    this.serve(cls);
  }

  /** Keeps the table of a class filled, though it may have no instances of its own. */
  serve(cls: ClassDef): void {
    for (const supertype of this.#program.types.supertypesOf(cls).keys()) {
      setIn(this.#receivers, supertype).add(cls);
      for (const selector of this.#used.get(supertype) ?? []) this.#bind(cls, selector);
    }
  }

  use(receiverClass: ClassDef, selector: Selector): void {
    const used = setIn(this.#used, receiverClass);
    if (used.has(selector)) return;
    used.add(selector);
    for (const cls of this.#receivers.get(receiverClass) ?? []) this.#bind(cls, selector);
  }

  #bind(def: ClassDef, selector: Selector): void {
    const program = this.#program;
    const isRecord = isRecordClass(program.types, def);
    const generated = isRecord ? recordEntry(program, def, selector) : undefined;
    if (generated) {
      program.module.setMethod(def, selector, generated);
      return;
    }
    const cls = program.declarations.classOf(isRecord ? program.types.core.Object : def);
    const entry =
      this.#generated.get(selector)?.(cls) ??
      ownEqualityEntry(program, cls, selector) ??
      memberEntry(program, cls, selector) ??
      builtInEntry(program, cls, selector);
    if (entry) program.module.setMethod(entry.host.def, selector, entry.function);
  }
}

function memberEntry(program: Program, cls: ClassElement, selector: Selector): Entry | undefined {
  const { access, name, shape, isDynamic } = selector;
  const member = program.declarations.lookupConcrete(
    cls.thisType,
    memberNameOf(selector),
    access === 'setter' ? 'write' : 'read',
  )?.element;
  if (!member) return undefined;
  if (access === 'getter') {
    return member.kind === 'function'
      ? tearOffGetter(program, cls, member)
      : { host: ownerOf(member), function: getterOf(program, member) };
  }
  if (access === 'method' && member.kind !== 'function') {
    return isDynamic && name !== 'call' ? getThenCallEntry(program, member, selector) : undefined;
  }
  if (!accepts(formalsOf(program, member), shape)) return undefined;
  return isDynamic ? dynamicEntry(program, member, shape) : typedEntry(program, cls, member, shape);
}

function builtInEntry(program: Program, cls: ClassElement, selector: Selector): Entry | undefined {
  const { core } = program.types;
  if (!selector.isDynamic) return undefined;
  if (cls.def === core.Object) return missingMemberEntry(program, cls, selector);
  const isCall =
    cls.def === core.Function && memberNameOf(selector) === 'call' && selector.access !== 'setter';
  if (isCall) return functionCallEntry(program, cls, selector);
  const host = program.declarations.lookupConcrete(cls.thisType, 'noSuchMethod', 'read')?.element.owner;
  return host?.superclass && missingMemberEntry(program, host, selector);
}

/** Hash tables ask a key whether its class overrides `==`, which no Dart code can tell. */
function ownEqualityEntry(program: Program, cls: ClassElement, { name }: Selector): Entry | undefined {
  if (name !== '_hasOwnEquality@core' || cls.def.isNative) return undefined;
  const find = (member: string): MemberElement | undefined =>
    program.declarations.lookupConcrete(cls.thisType, member, 'read')?.element;
  const host = find('==')?.owner;
  const answer = host?.superclass && find('_overriddenEquality@core');
  return host && answer && { host, function: getterOf(program, answer) };
}

function setIn<K, V>(sets: Map<K, Set<V>>, key: K): Set<V> {
  let set = sets.get(key);
  if (!set) {
    set = new Set();
    sets.set(key, set);
  }
  return set;
}
