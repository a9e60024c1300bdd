export function regExpProblem(source: string, flags: string): string {
  try {
    RegExp(source, flags);
    return '';
  } catch (error) {
    return `${error}`;
  }
}

export function matchFrom(expression: RegExp, input: string, start: number): RegExpExecArray | null {
  expression.lastIndex = start;
  return expression.exec(input);
}
