import { bigIntegerIntrinsics } from './big-integers.ts';
import { clockIntrinsics } from './clock.ts';
import { generatorIntrinsics } from './generators.ts';
import type { Intrinsic } from './intrinsic.ts';
import { languageIntrinsics } from './language.ts';
import { listIntrinsics } from './lists.ts';
import { mapIntrinsics } from './maps.ts';
import { mathIntrinsics } from './math.ts';
import { numberIntrinsics } from './numbers.ts';
import { randomIntrinsics } from './random.ts';
import { regularExpressionIntrinsics } from './regular-expressions.ts';
import { runtimeIntrinsics } from './runtime.ts';
import { stringIntrinsics } from './strings.ts';
import { typedArrayIntrinsics } from './typed-arrays.ts';

const tables: readonly Readonly<Record<string, Intrinsic>>[] = [
  languageIntrinsics,
  numberIntrinsics,
  mathIntrinsics,
  stringIntrinsics,
  listIntrinsics,
  mapIntrinsics,
  bigIntegerIntrinsics,
  regularExpressionIntrinsics,
  typedArrayIntrinsics,
  generatorIntrinsics,
  randomIntrinsics,
  clockIntrinsics,
  runtimeIntrinsics,
];

export const intrinsicsByName: ReadonlyMap<string, Intrinsic> = new Map(
  tables.flatMap((table) => Object.values(table)).map((row) => [row.name, row]),
);
