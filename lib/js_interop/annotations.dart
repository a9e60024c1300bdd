/// Marks a library, a top-level member, a type or a member as JavaScript's.
/// A [name] replaces that of the declaration, and may hold dots.
class JS {
  final String? name;

  const JS([this.name]);
}

/// Marks a class, or some of its members, for [createJSInteropWrapper].
class JSExport {
  final String name;

  const JSExport([this.name = '']);
}

/// Makes a class with [JS] a static type of any object, as an extension type is.
const Object staticInterop = _StaticInterop();

/// Makes the external factories of a [staticInterop] class object literals.
const Object anonymous = _Anonymous();

final class _StaticInterop {
  const _StaticInterop();
}

final class _Anonymous {
  const _Anonymous();
}
