// The part of JavaScript that the backend writes. Nodes are immutable, and may be shared.
import type { Primitive } from '../../ir/constants.ts';
import type { IrFunction } from '../../ir/function.ts';
import type { Span } from '../../support/source.ts';

/** How freely an expression may be reordered: see `commute`. */
export const Effect = {
  none: 0,
  reads: 1,
  /** It changes something or throws. */
  acts: 2,
} as const;
export type Effect = (typeof Effect)[keyof typeof Effect];

export class Variable {
  /** What it is called if that name is free. */
  hint: string;
  /** Given by the printer, unless it is fixed. */
  name: string | undefined = undefined;
  /** Of reading it: a call can change a variable of the module, but no local. */
  effect: Effect = Effect.none;
  /** How often a local is named other than as the target of an assignment. */
  reads = 0;
  /** What every value of a local is known to be. A `defined` one is never `undefined`. */
  holds: 'boolean' | 'number' | 'defined' | 'anything' = 'anything';
  /** Set on a local that is written as another, because the two are never live at once. */
  storage: Variable | undefined = undefined;

  constructor(hint: string) {
    this.hint = hint;
  }

  static fixed(name: string): Variable {
    const variable = new Variable(name);
    variable.name = name;
    return variable;
  }
}

export type UnaryOperator = '!' | '-' | '~' | 'typeof';

/** How tightly each binary operator binds. */
export const PRECEDENCE = {
  '??': 3,
  '||': 3,
  '&&': 4,
  '|': 5,
  '^': 6,
  '&': 7,
  '===': 8,
  '!==': 8,
  '<': 9,
  '<=': 9,
  '>': 9,
  '>=': 9,
  instanceof: 9,
  '<<': 10,
  '>>': 10,
  '>>>': 10,
  '+': 11,
  '-': 11,
  '*': 12,
  '/': 12,
  '%': 12,
} as const;
export type BinaryOperator = keyof typeof PRECEDENCE;

interface Spanned {
  readonly span?: Span | undefined;
}

export interface Name extends Spanned {
  readonly kind: 'name';
  readonly variable: Variable;
}

export interface Binary {
  readonly kind: 'binary';
  readonly operator: BinaryOperator;
  readonly left: Expression;
  readonly right: Expression;
}

export interface Member extends Spanned {
  readonly kind: 'member';
  readonly object: Expression;
  readonly property: Expression;
  /** The key is the program's data. It stays in brackets, where no minifier renames it. */
  readonly isComputed?: boolean;
  readonly effect: Effect;
}

export interface Parameter {
  readonly variable: Variable;
  readonly defaultValue?: Expression | undefined;
}

export interface Callable {
  readonly parameters: readonly Parameter[];
  /** Taken from one last argument, an object with these keys. */
  readonly named: readonly (Parameter & { readonly key: string })[];
  readonly body: readonly Statement[];
  /** Only a function of the top level can be one. */
  readonly isGenerator?: boolean;
  /** What it is the code of, unless the backend made it up. */
  readonly origin?: IrFunction;
}

/** It has a span only where the module's origins are asked for. */
export type Expression = BareExpression & Spanned;

type BareExpression =
  | Name
  | { readonly kind: 'literal'; readonly value: Primitive | undefined }
  | { readonly kind: 'unary'; readonly operator: UnaryOperator; readonly operand: Expression }
  | Binary
  | {
      readonly kind: 'conditional';
      readonly test: Expression;
      readonly yes: Expression;
      readonly no: Expression;
    }
  | Member
  /** An assignment to a property or to a variable of the module. */
  | { readonly kind: 'store'; readonly target: Member | Name; readonly value: Expression }
  | {
      readonly kind: 'call' | 'new';
      readonly callee: Expression;
      readonly inputs: readonly Expression[];
      readonly effect: Effect;
    }
  | { readonly kind: 'yield'; readonly inputs: readonly Expression[]; readonly effect: Effect }
  | { readonly kind: 'array'; readonly inputs: readonly Expression[] }
  | { readonly kind: 'object'; readonly keys: readonly string[]; readonly inputs: readonly Expression[] }
  /** `captures` are the locals of the code around it that it reads. */
  | { readonly kind: 'arrow'; readonly callable: Callable; readonly captures: readonly Variable[] };

/** The end of a labelled block, or a loop. */
export class Label {
  readonly hint: string;

  constructor(hint: string) {
    this.hint = hint;
  }
}

/** An assignment to a local, which may also declare it. */
export interface Assign {
  readonly kind: 'assign';
  readonly variable: Variable;
  readonly value: Expression;
  readonly declares?: 'const' | 'let';
  readonly span?: Span | undefined;
}

export interface Jump {
  readonly kind: 'break' | 'continue';
  readonly label: Label;
}

export interface If {
  readonly kind: 'if';
  readonly test: Expression;
  readonly yes: readonly Statement[];
  readonly no: readonly Statement[];
}

export interface Loop {
  readonly kind: 'loop';
  readonly label: Label;
  readonly start?: Assign | undefined;
  readonly test?: Expression | undefined;
  readonly step?: Assign | undefined;
  readonly body: readonly Statement[];
}

export interface Try {
  readonly kind: 'try';
  readonly body: readonly Statement[];
  readonly exception: Variable;
  readonly handler: readonly Statement[];
}

/** Returns a result for each value. It is only ever the whole body of a dispatcher. */
export interface Switch extends Spanned {
  readonly kind: 'switch';
  readonly value: Expression;
  readonly arms: readonly { readonly labels: readonly number[]; readonly result: Expression }[];
  readonly otherwise: Expression;
}

export type Statement =
  | Switch
  | Assign
  | { readonly kind: 'declare'; readonly variables: readonly Variable[] }
  | { readonly kind: 'evaluate' | 'throw'; readonly value: Expression; readonly span?: Span | undefined }
  | { readonly kind: 'return'; readonly value: Expression | undefined; readonly span?: Span | undefined }
  /** Prints nothing: what comes before it never completes. */
  | { readonly kind: 'unreachable' }
  | Jump
  | If
  | Loop
  | { readonly kind: 'block'; readonly label: Label; readonly body: readonly Statement[] }
  | Try;

export interface Method extends Callable {
  readonly name: string;
  readonly isGetter?: boolean;
}

/** What only the top level of a module holds. */
export type Declaration =
  | { readonly kind: 'function'; readonly variable: Variable; readonly callable: Callable }
  | { readonly kind: 'class'; readonly variable: Variable; readonly methods: readonly Method[] }
  | { readonly kind: 'export'; readonly variable: Variable; readonly as: string }
  | { readonly kind: 'verbatim'; readonly text: string };

export type TopLevel = Declaration | Statement;
