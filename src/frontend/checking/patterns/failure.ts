import { fault } from '../../../support/fault.ts';
import type { Span } from '../../../support/source.ts';
import type * as tree from '../../tree/index.ts';
import { primitiveValue } from '../../tree/values.ts';
import type { Context } from '../context.ts';
import { constant } from '../nodes.ts';

/** What a match does if it fails and has nowhere to go. */
export function throwMatchFailure({ declarations, types }: Context, span: Span): tree.Throw {
  const { constructors, thisType } = declarations.platformClass('StateError');
  const operand: tree.New = {
    kind: 'New',
    target: constructors.get('new') ?? fault("the core library lacks 'StateError.new'"),
    typeArguments: [],
    arguments: [
      { name: undefined, value: constant(primitiveValue('Pattern matching error'), types.string, span) },
    ],
    type: thisType,
    span,
  };
  return { kind: 'Throw', operand, type: types.never, span };
}
