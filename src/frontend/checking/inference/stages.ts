import type { TypeVariable } from '../../../ir/types/declarations.ts';
import { freeVariables, type Type } from '../../../ir/types/type.ts';
import { withoutQuestionMark } from '../../../ir/types/unions.ts';
import type * as ast from '../../syntax/ast.ts';

export interface StagedArgument {
  /** The parameter's type, in terms of the variables being inferred. */
  readonly formal: Type;
  /** The argument, if it is a function literal. */
  readonly literal: ast.FunctionExpression | undefined;
}

interface Node<A> {
  readonly argument: A;
  /** The variables from which its untyped parameters get their types. */
  readonly needs: readonly TypeVariable[];
  /** The variables that its type says something about. */
  readonly gives: readonly TypeVariable[];
}

/**
 * Orders the function literals of a call, so that each comes after the arguments that tell it its
 * parameter types: in `fold(0, (sum, x) => ...)`, after `0`. Literals that wait for one another share
 * a stage. The other arguments count as part of the first stage, which may have no literal.
 */
export function planStages<A extends StagedArgument>(
  all: readonly A[],
  variables: readonly TypeVariable[],
): A[][] {
  const nodes = all.map((argument) => describe(argument, variables));
  const reach = new Map(nodes.map((node) => [node, dependenciesOf(node, nodes)]));
  const stages: A[][] = [];
  let waiting = nodes;
  while (waiting.length > 0) {
    const ready = waiting.filter((node) =>
      waiting.every((other) => !reach.get(node)?.has(other) || reach.get(other)?.has(node)),
    );
    stages.push(ready.map(({ argument }) => argument).filter(({ literal }) => literal));
    waiting = waiting.filter((node) => !ready.includes(node));
  }
  return stages;
}

function describe<A extends StagedArgument>(argument: A, variables: readonly TypeVariable[]): Node<A> {
  const among = (types: readonly Type[]): TypeVariable[] =>
    types.flatMap(freeVariables).filter((variable) => variables.includes(variable));
  const formal = withoutQuestionMark(argument.formal);
  if (formal.kind !== 'Signature') return { argument, needs: [], gives: among([formal]) };

  const written = argument.literal?.parameters ?? [];
  const positional = written.filter(({ position }) => position !== 'named');
  const parameters = [
    ...formal.positional.map((type, index) => ({ type, isTyped: positional[index]?.type !== undefined })),
    ...formal.named.map(({ name, type }) => ({
      type,
      isTyped: written.some((own) => own.position === 'named' && own.publicName === name && own.type),
    })),
  ];
  const typesWhere = (isTyped: boolean): Type[] =>
    parameters.filter((parameter) => parameter.isTyped === isTyped).map(({ type }) => type);
  return {
    argument,
    needs: argument.literal ? among(typesWhere(false)) : [],
    gives: among([formal.result, ...typesWhere(true)]),
  };
}

/** All that `root` waits for, directly or not. */
function dependenciesOf<A>(root: Node<A>, nodes: readonly Node<A>[]): Set<Node<A>> {
  const found = new Set([root]);
  for (const { needs } of found) {
    for (const other of nodes) if (other.gives.some((variable) => needs.includes(variable))) found.add(other);
  }
  return found;
}
