import { fault } from '../support/fault.ts';
import type { Block } from './block.ts';
import { IrFunction } from './function.ts';
import { Instruction, Parameter, type Value } from './instruction.ts';

/** A copy that is in no module yet. `onCopy` hears of each instruction and its twin. */
export function copyFunction(
  fn: IrFunction,
  name: string,
  onCopy: (original: Instruction, made: Instruction) => void,
): IrFunction {
  const copy = new IrFunction(fn.module, name, fn.kind, fn.resultType);
  const { entry, parameters: _parameters, name: _name, isRoot: _isRoot, ...attributes } = fn;
  Object.assign(copy, attributes, { parameters: fn.parameters.map((parameter) => new Parameter(parameter)) });
  fn.module.setErased(copy, fn.module.isErased(fn));

  const values = new Map<Value, Value | undefined>(
    fn.parameters.map((each, index) => [each, copy.parameters[index]]),
  );
  const blocks = new Map(fn.blocks().map((block) => [block, block === entry ? copy.entry : copy.newBlock()]));
  const blockFor = (block: Block): Block => blocks.get(block) ?? fault(`${fn.name} has an unreachable block`);
  const pairs = [...blocks].flatMap(([block, twin]) => {
    twin.addEdges(block.predecessors.map(blockFor), block.successors.map(blockFor));
    return block.instructions().map((original) => {
      const made = twin.insert(new Instruction(original.op, original.data, [], original.type, original.span));
      made.name = original.name;
      values.set(original, made);
      onCopy(original, made);
      return { original, made };
    });
  });
  for (const { original, made } of pairs)
    for (const input of original.inputs) made.addInput(values.get(input) ?? input);
  return copy;
}
