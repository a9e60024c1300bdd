import { type Intrinsic, intrinsic } from './intrinsic.ts';

function unary<Name extends 'sqrt' | 'exp' | 'log' | 'sin' | 'cos' | 'tan' | 'asin' | 'acos' | 'atan'>(
  name: Name,
): Intrinsic<`math.${Name}`> {
  return intrinsic(`math.${name}`, ['num'], 'num', { js: `Math.${name}($0)`, evaluate: Math[name] });
}

function binary<Name extends 'min' | 'max' | 'pow' | 'atan2'>(name: Name): Intrinsic<`math.${Name}`> {
  return intrinsic(`math.${name}`, ['num', 'num'], 'num', {
    js: `Math.${name}($0, $1)`,
    evaluate: (a, b) => Math[name](a, b),
  });
}

/** The functions of JavaScript's `Math` that `dart:math` offers. */
export const mathIntrinsics = {
  min: binary('min'),
  max: binary('max'),
  pow: binary('pow'),
  atan2: binary('atan2'),
  sqrt: unary('sqrt'),
  exp: unary('exp'),
  log: unary('log'),
  sin: unary('sin'),
  cos: unary('cos'),
  tan: unary('tan'),
  asin: unary('asin'),
  acos: unary('acos'),
  atan: unary('atan'),
} as const satisfies Record<string, Intrinsic>;
