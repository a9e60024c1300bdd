// Types that are computed at run time. After the first time, each is a few reads.
import type { InstructionOf, Value } from '../../ir/instruction.ts';
import {
  Is,
  type TypeInfoExpression,
  type TypeInfoReadRaw,
  TypeInfoReadVariable,
} from '../../ir/ops/index.ts';
import { fillHoles } from '../../ir/type-values.ts';
import type { ClassDef, TypeVariable } from '../../ir/types/declarations.ts';
import type { Type } from '../../ir/types/type.ts';
import { fault } from '../../support/fault.ts';
import { memoized } from '../../support/memoized.ts';
import { Effect, type Expression } from '../js/ast.ts';
import { call, member } from '../js/build.ts';
import { orErased, TYPE_PROPERTY } from '../module/objects.ts';
import type { ArgumentSource, Output } from '../module/output.ts';
import type { Site } from './instructions.ts';

export function writeRawRead(
  { output, use }: Site,
  { type, usedBy, inputs: [receiver] }: InstructionOf<typeof TypeInfoReadRaw>,
): Expression {
  if (type.kind === 'Descriptor' && type.describes && !usedBy.some((user) => user.is(Is)))
    return member(use(receiver), TYPE_PROPERTY);
  return output.tests.descriptorOf(use(receiver), output.reached.hierarchy.classesOf(receiver));
}

export function writeVariableRead(site: Site, read: InstructionOf<typeof TypeInfoReadVariable>): Expression {
  const { variable } = read.data;
  const receiver = read.input(0);
  const source = sourceOf(site.output, receiver, variable);
  if (source === 'varies') return derive(site, receiver, ownerOf(variable), variable.type);
  if (typeof source !== 'number') return site.output.types.reference(source);
  const argument = member(member(descriptorOf(site, receiver), '$parts'), source);
  return orErased(site.output, site.output.reached.hierarchy.classesOf(receiver), argument);
}

function descriptorOf({ output, use }: Site, receiver: Value): Expression {
  return orErased(output, output.reached.hierarchy.classesOf(receiver), member(use(receiver), TYPE_PROPERTY));
}

export function writeTypeExpression(
  site: Site,
  expression: InstructionOf<typeof TypeInfoExpression>,
): Expression {
  const { module, reached, types } = site.output;
  const { template } = expression.data;
  const { aliases } = reached;
  // A type made from the arguments of one object alone is cached on that object's descriptor.
  const fillers = expression.inputs.map((input) => aliases.resolve(input));
  const reads = fillers.filter((filler) => filler.is(TypeInfoReadVariable));
  const [first] = reads;
  if (first) {
    const owner = ownerOf(first.data.variable);
    const isAlike = (read: typeof first): boolean =>
      read.data.variable.owner === owner &&
      aliases.resolve(read.input(0)) === aliases.resolve(first.input(0));
    const parts = fillers.map((filler) =>
      filler.is(TypeInfoReadVariable) && isAlike(filler)
        ? filler.data.variable.type
        : aliases.closedType(filler),
    );
    if (parts.every((part) => part !== undefined)) {
      return derive(site, first.input(0), owner, fillHoles(module.types, template, parts));
    }
  }
  // Constant fillers move into the template, which then has fewer holes to look up.
  const open = expression.inputs.filter((input) => !aliases.closedType(input));
  let holeCount = 0;
  const narrowed = fillers.map((filler) => aliases.closedType(filler) ?? module.types.hole(holeCount++).type);
  const maker = types.template(fillHoles(module.types, template, narrowed), holeCount);
  return call(maker, open.map(site.use), Effect.none);
}

/** `type`, over the parameters of `owner`, as the receiver sees it. */
function derive(site: Site, receiver: Value, owner: ClassDef, type: Type): Expression {
  const { module, reached, types } = site.output;
  const descriptor = descriptorOf(site, receiver);
  const classes = reached.live(reached.hierarchy.classesOf(receiver));
  const isOwnType = type === module.types.thisType(owner) && classes.every((cls) => cls === owner);
  return isOwnType ? descriptor : call(types.derived(owner, type), [descriptor], Effect.none);
}

function sourceOf(output: Output, receiver: Value, variable: TypeVariable): ArgumentSource {
  const { module, reached } = output;
  const owner = ownerOf(variable);
  const arriving = reached.hierarchy.classesOf(receiver);
  const known = memoized(output.argumentSources, variable, () => new Map());
  return memoized(known, arriving, () => {
    const sources = new Set<ArgumentSource>();
    for (const cls of reached.live(arriving)) {
      const argument = module.types.supertypesOf(cls).get(owner)?.arguments[
        owner.typeParameters.indexOf(variable)
      ];
      if (argument?.kind === 'Variable') sources.add(cls.typeParameters.indexOf(argument.variable));
      else if (argument) sources.add(argument.hasVariables ? 'varies' : argument);
    }
    const [only = 0] = sources;
    return sources.size > 1 ? 'varies' : only;
  });
}

function ownerOf(variable: TypeVariable): ClassDef {
  return variable.owner ?? fault(`'${variable.name}' belongs to no class`);
}
