/** What `sync*`, `async` and `async*` share: the body is a function of its own, which an object of the library drives. */
import type { Parameter, ParameterInfo, Value } from '../../../ir/instruction.ts';
import * as tree from '../../tree/index.ts';
import { Body } from '../body.ts';
import { lowerStatement } from './statement.ts';

const ROLES: readonly Parameter['role'][] = ['receiver', 'type', 'value'];

export interface Driver {
  readonly marker: tree.Coroutine['marker'];
  /** Of the parameter by which the body gets it. */
  readonly info: ParameterInfo;
  /** In the function that calls the body. */
  readonly value: Value;
}

/** Builds `f#body`, which `caller` is to call with its `capturedValues`. The parameters of `f` got the values in `given`. */
export function lowerCoroutineBody(
  caller: Body,
  f: Body,
  given: ReadonlyMap<tree.LocalVariable, Value>,
  code: tree.Statement,
  { marker, info, value: driver }: Driver,
): Body {
  const { program, types, function: origin } = f;
  const b = new Body(
    program,
    program.declare({ name: `${origin.name}#body`, resultType: types.void, origin }),
    caller,
  );
  b.driver = { marker, value: b.capture(info, () => driver) };
  for (const [variable, value] of given) {
    // The body may assign to its parameters, and the next run of it must not see that.
    const original = new tree.LocalVariable(variable.name, variable.type, variable.span);
    f.locals.declare(original, value);
    b.locals.declare(variable, b.locals.holderOf(original));
  }
  lowerStatement(b, code);
  b.finish().parameters.sort((one, other) => ROLES.indexOf(one.role) - ROLES.indexOf(other.role));
  return b;
}
