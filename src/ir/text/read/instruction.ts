import { intrinsicsByName } from '../../intrinsics/index.ts';
import { As, NullCheck, opsByName } from '../../ops/index.ts';
import type { DataKind } from '../../ops/op.ts';
import { BareName } from '../spelling.ts';
import type { DatumSyntax, InstructionSyntax, Name, OperandSyntax } from '../syntax.ts';
import { TextError, unknown } from '../text-error.ts';
import { counted, inputCountMistake } from '../wording.ts';
import type { Scanner } from './scanner.ts';
import type { TermReader } from './terms.ts';

/** A bare word that starts no constant. */
const LABEL = /(?!(?:null|true|false|unset|NaN|Infinity)\b)[A-Za-z_$][\w$@#]*(?![\w$@#(<])/y;

/** `%name: type = Op data inputs, labels`, as the op's definition lays it out. */
export function readInstruction(scanner: Scanner, terms: TermReader): InstructionSyntax {
  const start = scanner.start();
  const result = scanner.sees('%') ? scanner.valueName() : undefined;
  const type = result && scanner.take(':') ? terms.type() : undefined;
  if (result) scanner.expect('=');
  const name = scanner.name(BareName.simple, 'an instruction');
  const op = opsByName.get(name.text) ?? unknown('instruction', name, opsByName.keys());
  if (result && !op.hasResult)
    throw new TextError('no-result', result.span, `${op.name} gives no value to name`);

  const data = op.dataKinds.map((kind, index) => {
    if (kind === 'selector' && op.dataKinds[index - 1] === 'class') scanner.expect('.');
    return readDatum(scanner, terms, kind);
  });
  const inputs: OperandSyntax[] = [];
  const labels: Name[] = [];
  const readOperand = (): void => {
    if (op.isPhi || (op.successorCount > 0 && (labels.length > 0 || scanner.sees(LABEL)))) {
      labels.push(scanner.name(BareName.simple, 'a block'));
      if (!op.isPhi) return;
      scanner.expect(':');
    }
    inputs.push(scanner.sees('%') ? scanner.valueName() : terms.constant('a value'));
  };
  if (!scanner.atEndOfLine()) scanner.separated(readOperand);
  if ((op === As || op === NullCheck) && scanner.take('for')) {
    if (!scanner.sees('"')) scanner.expected('the name of a type, in double quotes');
    data.push({ kind: 'ready', data: { target: scanner.string() } });
  }
  const instruction = { span: scanner.spanFrom(start), result, type, op, data, inputs, labels };
  scanner.endLine();
  checkCounts(instruction);
  return instruction;
}

function readDatum(scanner: Scanner, terms: TermReader, kind: DataKind): DatumSyntax {
  switch (kind) {
    case 'class':
      return { kind, name: terms.className() };
    case 'function':
      return { kind, name: terms.functionName() };
    case 'global':
      return { kind, name: scanner.name(BareName.path, 'a global') };
    case 'variable':
      return { kind, variable: terms.variableOf(terms.className()) };
    case 'field': {
      const owner = terms.className();
      scanner.expect('.');
      return { kind, owner, name: scanner.name(BareName.member, 'a field') };
    }
    case 'selector':
      return { kind, selector: terms.selector() };
    case 'type':
    case 'template':
      return { kind, type: terms.type() };
    case 'shape':
      return { kind: 'ready', data: { shape: terms.shape() } };
    case 'intrinsic': {
      const name = scanner.name(BareName.path, 'an intrinsic');
      const intrinsic =
        intrinsicsByName.get(name.text) ?? unknown('intrinsic', name, intrinsicsByName.keys());
      return { kind: 'ready', data: { intrinsic } };
    }
    case 'expressionKind': {
      const expressionKind =
        scanner.takeOneOf('COMPLETE', 'INSTANCE') ?? scanner.expected('COMPLETE or INSTANCE');
      return { kind: 'ready', data: { expressionKind } };
    }
  }
}

function checkCounts({ op, inputs, labels, span }: InstructionSyntax): void {
  const mistake = inputCountMistake(op, inputs.length);
  if (mistake) throw new TextError('input-count', span, mistake);
  if (!op.isPhi && labels.length !== op.successorCount) {
    const message = `${op.name} takes ${counted(op.successorCount, 'block')}, not ${labels.length}`;
    throw new TextError('successor-count', span, message);
  }
}
