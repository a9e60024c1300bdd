/** The API of a Dart library: its public namespace, described for `src/boundary`. */
import type {
  Api,
  ApiClass,
  Callable,
  Declared,
  Export,
  Member,
  Parameter,
  TypeParameter,
} from '../../boundary/index.ts';
import type { IrFunction } from '../../ir/function.ts';
import { CallMethod } from '../../ir/ops/index.ts';
import { NO_ARGUMENTS, type SelectorInfo } from '../../ir/selector.ts';
import type { ClassDef, TypeVariable } from '../../ir/types/declarations.ts';
import type { Type } from '../../ir/types/type.ts';
import { at, fault } from '../../support/fault.ts';
import { memoized } from '../../support/memoized.ts';
import type {
  Access,
  ClassElement,
  ConstructorElement,
  Element,
  FunctionElement,
  Library,
  MemberElement,
  TypedefElement,
} from '../declarations/elements.ts';
import { documentationOf } from '../syntax/doc-comments.ts';
import { isForeign } from '../tree/interop.ts';
import { constructorOf } from './definitions/constructors.ts';
import { functionOf } from './definitions/functions.ts';
import { readStatic, writeStatic } from './definitions/statics.ts';
import { keyOf } from './dispatch/covariance.ts';
import { ownerOf } from './dispatch/targets.ts';
import { type Callee, defaultOf } from './expressions/calls.ts';
import { originOf } from './origins.ts';
import type { Program } from './program.ts';
import { fullShape, inPassingOrder } from './signatures.ts';

const OPERATOR_NAMES: ReadonlyMap<string, string> = new Map(
  Object.entries({
    '+': 'plus',
    '-': 'minus',
    'unary-': 'negate',
    '*': 'times',
    '/': 'divide',
    '~/': 'truncatingDivide',
    '%': 'modulo',
    '==': 'equals',
    '<': 'lessThan',
    '<=': 'lessThanOrEqual',
    '>': 'greaterThan',
    '>=': 'greaterThanOrEqual',
    '&': 'and',
    '|': 'or',
    '^': 'xor',
    '~': 'not',
    '<<': 'shiftLeft',
    '>>': 'shiftRight',
    '>>>': 'shiftRightUnsigned',
    '[]': 'get',
    '[]=': 'set',
  }),
);

export function apiOfLibrary(program: Program, library: Library): Api {
  const describer = new Describer(program);
  const { exports } = library;
  const all = [...exports.keys()].flatMap((name) => describer.exportsOf(exports.get(name)));
  // Where two names meet, the one that was written wins over an accessor's.
  const isMadeUp = (entry: Export): boolean => !exports.get(entry.name);
  return {
    exports: [...all.filter((entry) => !isMadeUp(entry)), ...all.filter(isMadeUp)],
    describe: (def) => describer.describe(program.declarations.classOf(def)),
  };
}

class Describer {
  readonly #program: Program;
  readonly #callables = {
    read: new Map<MemberElement, Callable>(),
    write: new Map<MemberElement, Callable>(),
  };

  constructor(program: Program) {
    this.#program = program;
  }

  exportsOf(
    sides: { readonly read: Element | undefined; readonly write: Element | undefined } | undefined,
  ): Export[] {
    const [read, write] = [sides?.read, sides?.write];
    return [
      ...(refuseExternal(read) ?? this.#readExports(read)),
      ...(refuseExternal(write) ?? this.#accessorExport(write, 'write')),
    ];
  }

  describe(cls: ClassElement): ApiClass {
    const constructors = [...cls.constructors.values()].filter(
      ({ name, isFactory }) =>
        isPublic(name) && (isFactory || !(cls.isAbstract || cls.def.isNative || cls.form === 'enum')),
    );
    const unnamed = constructors.find((each) => each === cls.constructors.get('new'));
    const named = constructors.filter((each) => each !== unnamed);
    const statics = cls.members.filter(({ isStatic, name }) => isStatic && isPublic(name));
    const members = [
      ...named.map(
        (each): Member => ({
          ...declared(each),
          kind: 'method',
          isStatic: true,
          callable: this.#constructorCallable(each),
        }),
      ),
      ...this.#members(statics, (name, access) => this.#program.declarations.lookupStatic(cls, name, access)),
      ...this.#instanceMembers(cls),
    ];
    return {
      def: cls.def,
      documentation: declared(cls).documentation,
      typeParameters: this.#typeParameters(cls.typeParameters),
      construct: unnamed && { ...declared(unnamed), callable: this.#constructorCallable(unnamed) },
      members,
    };
  }

  #readExports(element: Element | undefined): Export[] {
    switch (element?.kind) {
      case 'function':
        return [{ ...declared(element), kind: 'function', callable: this.#callable(element, 'read') }];
      case 'variable':
        if (!element.isConst) return this.#accessorExport(element, 'read');
        return [{ ...declared(element), kind: 'constant', callable: this.#callable(element, 'read') }];
      case 'getter':
        return this.#accessorExport(element, 'read');
      case 'typedef':
        return [this.#typeExport(element, element.aliased)];
      case 'extension':
        return [{ ...declared(element), kind: 'refused', reason: 'JavaScript has no extensions' }];
      case 'class': {
        if (!element.def.isExtensionType) return [{ ...declared(element), kind: 'class', def: element.def }];
        const members = element.members.filter(
          (each) => each !== element.representation && !each.isExternal && isPublic(each.name),
        );
        const reason = 'a value of an extension type crosses as its representation';
        const refused = members.map(
          (each): Export => ({ ...declared(each), name: originOf(each).sourceName, kind: 'refused', reason }),
        );
        return [this.#typeExport(element, element.thisType), ...refused];
      }
      default:
        return [];
    }
  }

  #typeExport(element: TypedefElement | ClassElement, type: Type): Export {
    return {
      ...declared(element),
      kind: 'type',
      typeParameters: this.#typeParameters(element.typeParameters),
      type,
    };
  }

  /** A module's own exports cannot run code when they are read, so `count` becomes `getCount` and `setCount`. */
  #accessorExport(element: Element | undefined, access: Access): Export[] {
    if (element?.kind !== 'variable' && element?.kind !== 'getter' && element?.kind !== 'setter') return [];
    const name = `${access === 'read' ? 'get' : 'set'}${element.name.charAt(0).toUpperCase()}${element.name.slice(1)}`;
    return [
      {
        ...declared(element),
        name,
        kind: 'function',
        callable: { ...this.#callable(element, access), title: name },
      },
    ];
  }

  #instanceMembers(cls: ClassElement): Member[] {
    const { declarations } = this.#program;
    const find = (name: string, access: Access): MemberElement | undefined => {
      const element = declarations.lookupMember(cls.thisType, name, access)?.element;
      // Every wrapper has `toString`, and the rest of `Object`'s members are of no use until they are overridden.
      return element?.owner?.superclass && !['runtimeType', 'noSuchMethod'].includes(name)
        ? element
        : undefined;
    };
    const members = this.#members(
      declarations.instanceMembers(cls).filter(({ name }) => isPublic(name)),
      find,
    );
    const name =
      cls.form === 'enum' && !members.some((each) => each.name === 'name') ? [this.#enumName(cls)] : [];
    return [
      ...members,
      ...name,
      ...this.#iteration(cls, 'Iterable', 'iterator'),
      ...this.#iteration(cls, 'Stream', 'asyncIterator'),
    ];
  }

  /** Operators come last, so that a method keeps its name. */
  #members(
    elements: readonly MemberElement[],
    find: (name: string, access: Access) => MemberElement | undefined,
  ): Member[] {
    const names = [...new Set(elements.map(({ name }) => name))];
    const isOperator = (name: string): number => Number(OPERATOR_NAMES.has(name));
    return names
      .sort((a, b) => isOperator(a) - isOperator(b))
      .flatMap((name): Member[] => {
        const [read, write] = [find(name, 'read'), find(name, 'write')];
        const first = read ?? write;
        if (!first) return [];
        const common = {
          ...declared(first),
          name: OPERATOR_NAMES.get(name) ?? name,
          isStatic: first.isStatic,
        };
        if (read?.kind === 'function')
          return [{ ...common, kind: 'method', callable: this.#callable(read, 'read') }];
        const [getter, setter] = [
          read && this.#callable(read, 'read'),
          write && this.#callable(write, 'write'),
        ];
        return [{ ...common, kind: 'property', getter, setter }];
      });
  }

  #enumName({ def, name }: ClassElement): Member {
    const { types } = this.#program;
    const invoke = this.#sending(def, {
      access: 'getter',
      name: '_name@core',
      shape: NO_ARGUMENTS,
      isDynamic: false,
    });
    const getter = { ...withoutParameters(`${name}.name`, def, types.string), invoke };
    return { kind: 'property', name: 'name', span: undefined, isStatic: false, getter, setter: undefined };
  }

  /** JavaScript's loops go through an instance as Dart's do. */
  #iteration(
    { def, thisType, name }: ClassElement,
    supertype: string,
    symbol: 'iterator' | 'asyncIterator',
  ): Member[] {
    const { types, declarations } = this.#program;
    const result = types.asInstanceOf(thisType, declarations.platformClass(supertype).def);
    if (!result) return [];
    const callable: Callable = {
      ...withoutParameters(`${name}.${symbol}`, def, result),
      invoke: (_, inputs) => at(inputs, 0),
    };
    return [{ kind: 'symbol', symbol, name: `Symbol.${symbol}`, span: undefined, isStatic: false, callable }];
  }

  #constructorCallable(element: ConstructorElement): Callable {
    const { owner, name, span } = element;
    return {
      title: element === owner.constructors.get('new') ? owner.name : `${owner.name}.${name}`,
      span,
      receiver: undefined,
      typeParameters: this.#typeParameters(owner.typeParameters),
      parameters: this.#parameters(element),
      result: owner.thisType,
      isGetter: false,
      invoke: (b, inputs, type) => b.call(constructorOf(this.#program, element), inputs, type),
    };
  }

  #callable(element: MemberElement, access: Access): Callable {
    return memoized(this.#callables[access], element, () => {
      const { types } = this.#program;
      const isMethod = element.kind === 'function';
      const value =
        element.kind === 'variable' ? element.type : (element.parameters[0]?.type ?? element.returnType);
      const receiver = element.isStatic ? undefined : ownerOf(element).def;
      const selector: SelectorInfo = {
        access: isMethod ? 'method' : access === 'read' ? 'getter' : 'setter',
        name: element.selectorName,
        shape: isMethod
          ? fullShape(element)
          : { ...NO_ARGUMENTS, positionalCount: access === 'read' ? 0 : 1 },
        isDynamic: false,
      };
      const accessorParameters = access === 'read' ? [] : [{ name: 'value', type: value, isNamed: false }];
      return {
        title: originOf(element, false).sourceName,
        span: element.span,
        receiver,
        typeParameters: isMethod ? this.#typeParameters(element.typeParameters) : [],
        parameters: isMethod ? this.#parameters(element) : accessorParameters,
        result: isMethod ? element.returnType : access === 'read' ? value : types.void,
        isGetter: !isMethod && access === 'read',
        invoke: receiver
          ? this.#sending(receiver, selector)
          : (b, inputs, type) => b.call(this.#staticFunction(element, access), inputs, type),
      };
    });
  }

  #sending(cls: ClassDef, info: SelectorInfo): Callable['invoke'] {
    return (b, [receiver = fault('a member has a receiver'), ...rest], type) => {
      const selector = b.module.selector(info);
      this.#program.dispatch.use(cls, selector);
      return b.emit(CallMethod, { class: cls, selector }, [receiver, ...rest], type);
    };
  }

  #staticFunction(element: MemberElement, access: Access): IrFunction {
    const program = this.#program;
    if (element.kind !== 'variable') return functionOf(program, element);
    const { irName, type } = element;
    const resultType = access === 'read' ? type : program.types.void;
    return program.define({ name: `${irName}#${access}`, resultType, origin: originOf(element) }, (b) => {
      if (access === 'read') b.return(readStatic(b, element, type));
      else writeStatic(b, element, b.addParameter({ role: 'value', name: 'value', type }));
    });
  }

  #parameters(callee: Callee): Parameter[] {
    const isVirtual = callee.kind !== 'constructor' && !callee.isStatic;
    return inPassingOrder(callee.parameters).map(([{ name, type, isNamed, isRequired }, index]) => {
      const defaultValue = isVirtual
        ? this.#virtualDefault(callee, index)
        : () => defaultOf(this.#program, callee, index);
      return { name, type, isNamed, defaultValue: isRequired ? undefined : defaultValue };
    });
  }

  /** A getter that each class answers with the default of its own implementation of the method. */
  #virtualDefault(method: FunctionElement, index: number): Parameter['defaultValue'] {
    const program = this.#program;
    return (b, receiver) => {
      const key = keyOf(at(method.parameters, index), index);
      const info = {
        access: 'getter',
        name: `${method.selectorName}#default#${key}`,
        shape: NO_ARGUMENTS,
        isDynamic: false,
      } as const;
      program.dispatch.generate(b.module.selector(info), (cls) => {
        const own = program.declarations.lookupConcrete(cls.thisType, method.selectorName, 'read')?.element;
        if (own?.kind !== 'function') return undefined;
        const position = own.parameters.findIndex((each, at) => keyOf(each, at) === key);
        const header = { name: `${own.irName}#default#${key}`, resultType: b.types.dynamic };
        const getter = program.define(header, (inner) => {
          inner.addReceiver(ownerOf(own));
          inner.return(defaultOf(program, own, position));
        });
        return { host: ownerOf(own), function: getter };
      });
      return this.#sending(ownerOf(method).def, info)(b, receiver ? [receiver] : [], b.types.dynamic);
    };
  }

  #typeParameters(variables: readonly TypeVariable[]): TypeParameter[] {
    const defaults = this.#program.declarations.instantiateToBounds(variables);
    return variables.map((variable, index) => ({ variable, defaultType: at(defaults, index) }));
  }
}

function refuseExternal(element: Element | undefined): Export[] | undefined {
  const isFunction = element?.kind === 'function' || element?.kind === 'getter' || element?.kind === 'setter';
  if (!isFunction || !isForeign(element)) return undefined;
  return [{ ...declared(element), kind: 'refused', reason: 'it is external, so JavaScript has it already' }];
}

function withoutParameters(title: string, receiver: ClassDef, result: Type): Omit<Callable, 'invoke'> {
  return { title, span: undefined, receiver, typeParameters: [], parameters: [], result, isGetter: false };
}

function isPublic(name: string): boolean {
  return !name.startsWith('_');
}

function declared(
  element:
    | Exclude<Element, { kind: 'builtInType' | 'unusable' | 'prefix' | 'typeParameter' }>
    | ConstructorElement,
): Declared {
  const { name, span, library, ast } = element;
  if (library.isPlatform) return { name, span: undefined };
  return { name, span, documentation: ast && documentationOf(ast) };
}
