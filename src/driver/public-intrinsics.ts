import { languageIntrinsics as language } from '../ir/intrinsics/language.ts';
import { listIntrinsics as lists } from '../ir/intrinsics/lists.ts';
import { mathIntrinsics as math } from '../ir/intrinsics/math.ts';
import { numberIntrinsics as numbers } from '../ir/intrinsics/numbers.ts';
import { runtimeIntrinsics as runtime } from '../ir/intrinsics/runtime.ts';
import { stringIntrinsics as strings } from '../ir/intrinsics/strings.ts';

/** The intrinsics of general use, under the names that the text IR gives them. The rest serve `lib/` alone. */
export const intrinsics = {
  identical: language.identical,
  'bool.not': language.not,
  'string.concat': language.concat,
  'list.push': language.listPush,
  'type.of': language.runtimeType,
  'type.isSubtype': language.isSubtype,

  'num.add': numbers.add,
  'num.subtract': numbers.subtract,
  'num.multiply': numbers.multiply,
  'num.divide': numbers.divide,
  'num.remainder': numbers.remainder,
  'num.negate': numbers.negate,
  'num.abs': numbers.abs,
  'num.less': numbers.less,
  'num.lessOrEqual': numbers.lessOrEqual,
  'num.greater': numbers.greater,
  'num.greaterOrEqual': numbers.greaterOrEqual,
  'num.isFinite': numbers.isFinite,
  'num.floor': numbers.floor,
  'num.ceil': numbers.ceil,
  'num.trunc': numbers.truncate,
  'num.round': numbers.round,
  'num.toInt32': numbers.toInt32,
  'int.and': numbers.and,
  'int.or': numbers.or,
  'int.xor': numbers.xor,
  'int.shiftLeft': numbers.shiftLeft,
  'int.shiftRight': numbers.shiftRight,
  'int.shiftRightUnsigned': numbers.shiftRightUnsigned,
  'int.not': numbers.not,
  'int.multiply32': numbers.multiply32,
  'int.leadingZeros': numbers.leadingZeros,
  'num.toString': numbers.toText,

  'math.min': math.min,
  'math.max': math.max,
  'math.pow': math.pow,
  'math.atan2': math.atan2,
  'math.sqrt': math.sqrt,
  'math.exp': math.exp,
  'math.log': math.log,
  'math.sin': math.sin,
  'math.cos': math.cos,
  'math.tan': math.tan,
  'math.asin': math.asin,
  'math.acos': math.acos,
  'math.atan': math.atan,

  'string.length': strings.length,
  'string.codeUnitAt': strings.codeUnitAt,
  'string.charAt': strings.charAt,
  'string.substring': strings.substring,
  'string.less': strings.less,
  'string.indexOf': strings.indexOf,
  'string.lastIndexOf': strings.lastIndexOf,
  'string.startsWith': strings.startsWith,
  'string.endsWith': strings.endsWith,
  'string.toLowerCase': strings.toLowerCase,
  'string.toUpperCase': strings.toUpperCase,
  'string.repeat': strings.repeat,
  'string.fromCodeUnit': strings.fromCodeUnit,

  'list.length': lists.length,
  'list.get': lists.get,
  'list.set': lists.set,
  'list.pop': lists.pop,

  'io.print': runtime.print,
} as const;
