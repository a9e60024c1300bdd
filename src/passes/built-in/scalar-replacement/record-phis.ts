/**
 * Merges the fields of records in place of the records, where they meet only to be taken apart.
 *
 *   b1: %a = Allocate Record#2 1, %x
 *   b2: %b = Allocate Record#2 2, %y                b3: %first = Phi b1: 1, b2: 2
 *   b3: %r = Phi b1: %a, b2: %b               =>
 *       %first = FieldGet Record#2._1 %r
 *
 * It is the first step of `scalar-replacement`, which then finds that the records do not escape.
 */

import type { ClassDef, Editor, Field, Instruction, IrFunction, PassContext, Value } from 'reifold/passes';
import {
  Allocate,
  at,
  blockOf,
  FieldGet,
  Guard,
  isRecordClass,
  Phi,
  Refine,
  unrefined,
} from 'reifold/passes';

/** Phis and `Refine`s whose values go nowhere but to one another and to `reads`. */
interface Web {
  readonly members: ReadonlySet<Instruction>;
  readonly reads: ReadonlyMap<Instruction, Field>;
}

export function splitRecordPhis(fn: IrFunction, cx: PassContext): void {
  if (cx.hierarchy.subtypesOf(cx.types.core.Record).size === 0) return;
  const seen = new Set<Instruction>();
  // The fields may be records in turn, so their phis join the list.
  const phis: Instruction[] = [...fn.instructionsOf(Phi)];
  for (const phi of phis) {
    if (seen.has(phi)) continue;
    const made = phi.inputs.map(unrefined).find((input) => input.is(Allocate));
    const cls = made?.data.class;
    if (!cls || !isRecordClass(cx.types, cls)) continue;
    const web = webOf(phi, cls, seen, cx);
    if (!web) cx.missed(phi, 'the records that meet here are needed whole');
    else {
      cx.rewrite(phi, 'the records meet only to be taken apart', (edit) => {
        for (const part of split(web, edit, cx)) phis.push(part);
      });
    }
  }
}

function webOf(
  start: Instruction,
  cls: ClassDef,
  seen: Set<Instruction>,
  { types }: PassContext,
): Web | undefined {
  const members = new Set([start]);
  const reads = new Map<Instruction, Field>();
  for (const member of members) {
    if (seen.has(member)) return undefined;
    seen.add(member);
    for (const user of member.usedBy) {
      if (user.op === Phi || user.op === Refine) members.add(user);
      else if (user.is(FieldGet) && user.data.field.owner === cls) reads.set(user, user.data.field);
      else return undefined;
    }
  }
  // A record from elsewhere is taken apart at the end of the block that it comes from.
  const canOpen = (member: Instruction, input: Value, edge: number): boolean =>
    (input.kind === 'instruction' && members.has(input)) ||
    (types.isSubtype(input.type, types.interface(cls)) &&
      (allocationOf(input, cls) !== undefined || endOfEdge(member, edge).op !== Guard));
  const isClosed = [...members].every((member) =>
    member.inputs.every((input, edge) => canOpen(member, input, edge)),
  );
  return isClosed ? { members, reads } : undefined;
}

/** Gives the phis of the fields. */
function split({ members, reads }: Web, edit: Editor, { module, types }: PassContext): Instruction[] {
  const added: Instruction[] = [];
  const phis = [...members].filter(({ op }) => op === Phi);
  for (const field of new Set(reads.values())) {
    const parts = new Map(phis.map((phi) => [phi, edit.insertPhi(blockOf(phi), [], types.dynamic)]));
    for (const part of parts.values()) added.push(part);
    const partOf = (record: Value, position: Instruction): Value => {
      const made = allocationOf(record, field.owner)?.input(module.fieldsOf(field.owner).indexOf(field));
      const origin = unrefined(record);
      return (
        made ??
        (origin.is(Phi) ? parts.get(origin) : undefined) ??
        edit.insert(position, FieldGet, { field }, [record])
      );
    };
    for (const [phi, part] of parts) {
      for (const [edge, input] of phi.inputs.entries())
        edit.addInput(part, partOf(input, endOfEdge(phi, edge)));
    }
    for (const [read, own] of reads) if (own === field) edit.replace(read, partOf(read.input(0), read));
  }
  for (const member of members) edit.remove(member);
  return added;
}

function allocationOf(record: Value, cls: ClassDef): Instruction | undefined {
  const origin = unrefined(record);
  return origin.is(Allocate) && origin.data.class === cls ? origin : undefined;
}

function endOfEdge(phi: Instruction, edge: number): Instruction {
  return at(blockOf(phi).predecessors, edge).terminator;
}
