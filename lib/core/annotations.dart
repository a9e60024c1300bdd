/// Marks a declaration, or one way of using it, as due to be removed.
class Deprecated {
  final String? message;

  const Deprecated(this.message);
  const Deprecated.implement([this.message]);
  const Deprecated.extend([this.message]);
  const Deprecated.subclass([this.message]);
  const Deprecated.instantiate([this.message]);
  const Deprecated.mixin([this.message]);
  const Deprecated.optional([this.message]);

  String toString() => 'Deprecated feature: $message';
}

const Deprecated deprecated = Deprecated('next release');

/// Marks a member that overrides another.
const Object override = _Override();

final class _Override {
  const _Override();
}

/// A hint to the compiler, such as `reifold:never-inline`.
final class pragma {
  final String name;
  final Object? options;

  const pragma(this.name, [this.options]);
}
