import type { IrFunction } from '../../ir/function.ts';
import type { Module } from '../../ir/module.ts';
import { Branch, Guard } from '../../ir/ops/index.ts';
import { FunctionPrinter } from '../../ir/text/index.ts';

/** Graphviz reads `\` and `"` in a string, and entities such as `&lt;` in a label. */
function escaped(text: string): string {
  return text.replace(/[\\"]/g, '\\$&').replaceAll('&', '&amp;');
}

/** The control-flow graph of a function, in Graphviz's language. Nodes are named by their blocks' labels. */
export function functionToDot(module: Module, fn: IrFunction): string {
  const printer = new FunctionPrinter(module, fn);
  const lines = fn.blocks().flatMap((block) => {
    const label = printer.label(block);
    const text = [`${label}:`, ...block.instructions().map((each) => `  ${printer.instruction(each)}`)];
    const { terminator } = block;
    const styles = terminator.is(Branch)
      ? [' [label="true"]', ' [label="false"]']
      : ['', terminator.is(Guard) ? ' [label="throws", style=dashed]' : ''];
    return [
      `${label} [label="${text.map((line) => `${escaped(line)}\\l`).join('')}"];`,
      ...block.successors.map((successor, edge) => `${label} -> ${printer.label(successor)}${styles[edge]};`),
    ];
  });
  const heading = [`label="${escaped(fn.name)}"; labelloc=t;`, 'node [shape=box, fontname="monospace"];'];
  return `digraph "${escaped(fn.name)}" {\n${[...heading, ...lines].map((line) => `  ${line}\n`).join('')}}\n`;
}
