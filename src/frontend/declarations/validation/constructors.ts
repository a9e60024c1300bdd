import { substituteArguments } from '../../../ir/types/substitution.ts';
import type { Span } from '../../../support/source.ts';
import type { Context } from '../context.ts';
import { checkParameterNames } from '../duplicates.ts';
import { redirectionOf, superCallOf } from '../elements/constructor-targets.ts';
import type { ClassElement, ConstructorElement, ParameterElement, VariableElement } from '../elements.ts';
import { ownField } from '../inheritance/member-lookup.ts';
import { listed, noteAt, quoteMember, quoteType, suggestion } from '../wording.ts';
import { checkDefaults, needsInitializing, reportUninitialized } from './members.ts';

export function validateConstructors(context: Context, cls: ClassElement): void {
  const constructors = [...cls.constructors.values()];
  const initializing = new Map<ConstructorElement, ReadonlyMap<VariableElement, Span>>();
  for (const element of constructors) {
    const { ast } = element;
    checkConstness(context, element, element.redirectTarget ?? element.superTarget);
    if (!ast) continue;
    checkParameterNames(context.diagnostics, ast.parameters, cls.library.version);
    for (const parameter of element.parameters) checkParameter(context, element, parameter);
    if (ast.redirectsTo || element.isExternal) continue;
    checkDefaults(context, element.parameters);
    if (!element.isFactory && !redirectionOf(element))
      initializing.set(element, initializedFields(context, element));
  }
  checkNoFieldForgotten(context, cls, initializing);
}

function checkConstness(
  context: Context,
  element: ConstructorElement,
  next: ConstructorElement | undefined,
): void {
  if (!element.isConst) return;
  const refuse = (reason: string, culprit: { readonly span: Span }): void => {
    const message = `the constructor ${quoteMember(element)} can't be const, because ${reason}`;
    const advice = noteAt(culprit.span, 'it is declared here');
    context.diagnostics.error('invalid-const-constructor', element.span, message, advice);
  };
  if (next && !next.isConst) refuse(`it calls ${quoteMember(next)}, which isn't`, next);
  if (element.isFactory) return;
  // The platform's constant collections keep an index that they build on first use.
  const isCache = (field: VariableElement): boolean => field.library.isPlatform && !!field.initializer;
  const field = element.owner.fields.find((own) => own.isLate || (!own.isFinal && !isCache(own)));
  if (field) refuse(`the field '${field.name}' ${field.isFinal ? 'is late' : "isn't final"}`, field);
}

function checkParameter(context: Context, element: ConstructorElement, parameter: ParameterElement): void {
  const { types, diagnostics } = context;
  const { ast, field, superParameter, span, type } = parameter;
  if (!ast.receiver) return;
  const written = `'${ast.receiver}.${ast.name.name}'`;
  if (redirectionOf(element)) {
    diagnostics.error('redirecting-initializer', span, `a constructor that redirects can't take ${written}`);
    return;
  }
  if (ast.receiver === 'super') checkSuperParameter(context, element, parameter);
  const { superclass } = element.owner.def;
  const wanted =
    field?.type ??
    (superParameter && superclass && substituteArguments(types, superParameter.type, superclass));
  if (!wanted || types.isSubtype(type, wanted)) return;
  const message = `${written} has the type ${quoteType(type)}, which isn't a subtype of ${quoteType(wanted)}`;
  const advice = noteAt((field ?? superParameter ?? parameter).span, 'its value goes here');
  diagnostics.error('initializing-parameter-type', span, message, advice);
}

function checkSuperParameter(
  context: Context,
  element: ConstructorElement,
  parameter: ParameterElement,
): void {
  const { name, span, isNamed } = parameter;
  const target = element.superTarget;
  if (!target) return;
  const refuse = (message: string): void =>
    context.diagnostics.error('invalid-super-parameter', span, message);
  const passed = superCallOf(element)?.arguments.items ?? [];
  if (!parameter.superParameter) {
    const wanted = isNamed ? `named parameter '${name}'` : `positional parameter left for 'super.${name}'`;
    refuse(`${quoteMember(target)} has no ${wanted}`);
  } else if (!isNamed && passed.some((argument) => !argument.name)) {
    refuse(`'super.${name}' can't be mixed with positional arguments in the call of 'super'`);
  } else if (isNamed && passed.some((argument) => argument.name?.name === name)) {
    refuse(`'${name}' is passed to ${quoteMember(target)} twice`);
  }
}

/** A generative constructor initializes only its own class's fields, once each. Gives where it does so. */
function initializedFields(context: Context, element: ConstructorElement): Map<VariableElement, Span> {
  const { diagnostics } = context;
  const { owner, ast } = element;
  const initialized = new Map<VariableElement, Span>();
  const entries = [
    ...(ast?.parameters.filter(({ receiver }) => receiver === 'this') ?? []),
    ...(ast?.initializers.filter((initializer) => initializer.kind === 'FieldInitializer') ?? []),
  ];
  for (const { name, span } of entries.map((entry) => entry.name)) {
    const field = ownField(owner, name);
    if (!field) {
      const message = `'${owner.name}' has no instance field '${name}' of its own to initialize`;
      const names = owner.fields.map((own) => own.name);
      diagnostics.error('unknown-field', span, message, suggestion(name, names));
      continue;
    }
    const earlier = initialized.get(field) ?? (field.isFinal && field.initializer ? field.span : undefined);
    if (earlier) {
      const advice = noteAt(earlier, 'it gets its first value here');
      diagnostics.error(
        'field-initialized-twice',
        span,
        `the field '${name}' is already initialized`,
        advice,
      );
    }
    initialized.set(field, span);
  }
  return initialized;
}

/** A field that no constructor initializes is to blame itself. Otherwise the constructors that skip it are. */
function checkNoFieldForgotten(
  context: Context,
  cls: ClassElement,
  initializing: ReadonlyMap<ConstructorElement, ReadonlyMap<VariableElement, Span>>,
): void {
  if (
    initializing.size === 0 &&
    [...cls.constructors.values()].some((own) => own.isExternal && !own.isFactory)
  )
    return;
  const everInitialized = new Set([...initializing.values()].flatMap((fields) => [...fields.keys()]));
  const unset = cls.fields.filter((field) => needsInitializing(context, field));
  for (const field of unset) if (!everInitialized.has(field)) reportUninitialized(context, field);
  for (const [element, initialized] of initializing) {
    const forgotten = unset.filter((field) => everInitialized.has(field) && !initialized.has(field));
    if (forgotten.length === 0) continue;
    const names = listed(forgotten.map(({ name }) => `'${name}'`));
    const message = `the constructor ${quoteMember(element)} must initialize ${names}`;
    context.diagnostics.error('uninitialized-field', element.span, message, {
      notes: forgotten.map(({ name, span, isFinal }) => ({
        message: `'${name}' ${isFinal ? 'is final' : "can't be null"}`,
        span,
      })),
    });
  }
}
