/** The versions of Dart, and every rule that depends on the one in which a library is written. */
import type { Diagnostics, Note } from '../../support/diagnostics.ts';
import { memoized } from '../../support/memoized.ts';
import type { SourceFile, Span } from '../../support/source.ts';

/** Each feature with the version that brought it, and with its name in the message for an older library. */
const FEATURES = {
  nonfunctionTypeAliases: ['2.13', "a 'typedef' of anything but a plain function type"],
  tripleShift: ['2.14', "the operator '>>>'"],
  genericMetadata: ['2.14', 'an annotation with type arguments'],
  genericFunctionTypeArguments: ['2.14', 'a generic function type as a type argument or a bound'],
  constructorTearOffs: ['2.15', "a constructor tear-off or the constructor name 'new'"],
  explicitInstantiation: ['2.15', 'a type argument list without a call'],
  /** Before, only the tear-off of a declared function is instantiated to fit its context. */
  valueInstantiation: ['2.15', 'instantiating a generic function value'],
  typeParametersInConstants: ['2.15', "a type parameter as a value in a constant's initializer"],
  /** `var ok = x != null; if (ok) ...` promotes `x`. Before, `ok` needs a written type. */
  untypedConditionVariables: ['2.15', 'promotion through a variable without a written type'],
  enhancedEnums: ['2.17', 'an enum with more than the names of its values'],
  enumSubtypes: ['2.17', "a class or a mixin that implements 'Enum'"],
  superParameters: ['2.17', "a 'super.' parameter"],
  namedArgumentsAnywhere: ['2.17', 'a positional argument after a named one'],
  /** Function literals are checked after the other arguments, which tell them their parameters' types. */
  horizontalInference: ['2.18', 'inference from one argument to another'],
  unnamedLibraries: ['2.19', "a 'library' directive without a name"],
  records: ['3.0', 'a record'],
  /** Before, a `case` holds a constant and may not fall through, and no switch must be exhaustive. */
  patterns: ['3.0', 'a pattern'],
  switchExpressions: ['3.0', 'a switch expression'],
  /** Before, plain classes can be mixed in, and the modifiers of the platform's classes don't bind. */
  classModifiers: ['3.0', 'this class modifier'],
  /** Before, a constant's `==` takes only numbers, strings and booleans, and `hashCode` may be overridden. */
  primitiveEquality: ['3.0', 'comparing objects in a constant'],
  /** Before, a named parameter's default value may follow `:`. */
  equalsBeforeDefaults: ['3.0', "'=' as the only mark of a default value"],
  fieldPromotion: ['3.2', 'the promotion of a field'],
  extensionTypes: ['3.3', 'an extension type'],
  /** `a ? b : c`, `a ?? b` and a switch expression take their context's type if the upper bound misses it. */
  contextForBranches: ['3.4', "branches that take their context's type"],
  digitSeparators: ['3.6', "a '_' in a number"],
  /** Before, `_` is an ordinary name. */
  wildcards: ['3.7', "the wildcard '_'"],
  inferenceUsingBounds: ['3.7', 'inference from the bounds of type parameters'],
  nullAwareElements: ['3.8', 'a null-aware element'],
  /** Before, flow analysis allows for null in a non-nullable type, and promotes in some other ways. */
  soundFlowAnalysis: ['3.9', 'sound flow analysis'],
  unrelatedAccessorTypes: ['3.9', "a getter whose type is no subtype of its setter's"],
  dotShorthands: ['3.10', 'a dot shorthand'],
  privateNamedParameters: ['3.12', 'a private named parameter'],
} as const;

export type Feature = keyof typeof FEATURES;

const OLDEST = '2.12';
const LATEST = '3.12';

/** Orders versions by their two numbers: 3.10 comes after 3.9. */
function compare(a: string, b: string): number {
  const [[majorA = 0, minorA = 0], [majorB = 0, minorB = 0]] = [numbersOf(a), numbersOf(b)];
  return majorA - majorB || minorA - minorB;
}

function numbersOf(version: string): number[] {
  return version.split('.').map(Number);
}

/** By version, since the many files of a program have only a few. */
const laterFeatures = new Map<string, ReadonlySet<string>>();

function featuresAfter(version: string): ReadonlySet<string> {
  return memoized(laterFeatures, version, () => {
    const later = Object.entries(FEATURES).filter(([, [since]]) => compare(since, version) > 0);
    return new Set(later.map(([feature]) => feature));
  });
}

/** What chose a version: a `// @dart =` comment, or else the configuration of the package with this name. */
export type VersionOrigin = { readonly comment: Span } | { readonly package: string };

export class LanguageVersion {
  /** Two numbers: `3.4`. */
  readonly text: string;
  readonly #origin: VersionOrigin | undefined;
  readonly #missing: ReadonlySet<string>;

  /** The default is the latest. */
  constructor(text = LATEST, origin?: VersionOrigin) {
    this.text = numbersOf(text).join('.');
    this.#origin = origin;
    this.#missing = featuresAfter(text);
  }

  /** The comment that chose it, if one did. */
  get comment(): Span | undefined {
    return this.#origin && 'comment' in this.#origin ? this.#origin.comment : undefined;
  }

  has(feature: Feature): boolean {
    return !this.#missing.has(feature);
  }

  /** Whether a variable, type parameter or import prefix of this name binds nothing. */
  isWildcard(name: string): boolean {
    return name === '_' && this.has('wildcards');
  }

  /** Reports the use of a feature at `span`, if it came after this version. */
  require(feature: Feature, span: Span, diagnostics: Diagnostics): void {
    if (this.has(feature)) return;
    const { id, message, notes } = this.complaint(feature);
    diagnostics.error(id, span, message, { notes });
  }

  /** The error for a use of a feature that this version lacks. */
  complaint(feature: Feature): { readonly id: string; readonly message: string; readonly notes: Note[] } {
    const [since, name] = FEATURES[feature];
    const message = `${name} needs the language version ${since}, but this library has ${this.text}`;
    return { id: 'newer-feature', message, notes: this.#notes() };
  }

  /** Reports a version that Dart itself refuses, and tells whether this one is fine. */
  checkRange(file: SourceFile, diagnostics: Diagnostics): boolean {
    const isTooOld = compare(this.text, OLDEST) < 0;
    if (!isTooOld && compare(this.text, LATEST) <= 0) return true;
    const problem = isTooOld ? `too old: the oldest is ${OLDEST}` : `too new: the latest is ${LATEST}`;
    diagnostics.error(
      'language-version',
      this.comment ?? file.span(0, 0),
      `the language version ${this.text} is ${problem}`,
      { notes: this.comment ? [] : this.#notes() },
    );
    return false;
  }

  #notes(): Note[] {
    const origin = this.#origin;
    if (!origin) return [];
    if ('comment' in origin) return [{ message: 'this comment sets the version', span: origin.comment }];
    return [{ message: `it is the 'languageVersion' of the package '${origin.package}'` }];
  }
}

/** The version that the first `// @dart = 3.4` among these line comments asks for. */
export function versionInComments(comments: readonly Span[]): LanguageVersion | undefined {
  for (const comment of comments) {
    const text = comment.file.text.slice(comment.start, comment.end);
    const version = /^\/\/ *@dart *= *(\d+\.\d+) *$/.exec(text)?.[1];
    if (version) return new LanguageVersion(version, { comment });
  }
  return undefined;
}
