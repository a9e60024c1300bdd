/// One deferred import. The compiler makes the constant, and links the library
/// in like any other, so loading it only allows its use.
final class _DeferredImport {
  final String _prefix;

  /// Keeps apart the prefixes of one name in different libraries.
  final String _library;
  bool _isLoaded = false;

  const _DeferredImport(this._prefix, this._library);

  Future<dynamic> loadLibrary() => Future<Null>.microtask(() {
    _isLoaded = true;
  });

  void check() {
    if (!_isLoaded) throw _DeferredNotLoadedError(_prefix);
  }
}

final class _DeferredNotLoadedError extends NoSuchMethodError {
  _DeferredNotLoadedError(String prefix)
    : super._('Deferred library $prefix was not loaded.');

  String toString() => _message;
}
