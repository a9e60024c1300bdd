// Promises and modules, which need the host's own event loop.
import 'dart:async';
import 'dart:js_interop';
import 'dart:js_interop_unsafe';

extension type Module(JSObject _) implements JSObject {
  external JSPromise<JSNumber> twice(JSPromise<JSNumber> value);
  external JSPromise reject(JSAny? reason);
  external JSPromise<JSString> describe(JSPromise promise);
  external void later(JSFunction callback);
  external JSObject get $type;
}

const source = r'''
export const twice = async (value) => 2 * await value;
export const reject = (reason) => Promise.reject(reason);
export const describe = (promise) => promise.then(String, (e) => `rejected: ${e instanceof Error}`);
export const later = (callback) => setTimeout(callback, 0, 'later');
export const $type = { $name: 'kept' };
''';

Future<void> main() async {
  final address = 'data:text/javascript,${Uri.encodeComponent(source)}';
  final module = Module(await importModule(address.toJS).toDart);
  print(module.$type[r'$name']);
  print(await module.twice(Future(() => 21.toJS).toJS).toDart);
  print(await module.describe(Future<void>.value().toJS).toDart);
  print(await module.describe(Future<JSAny?>.error('no').toJS).toDart);
  for (final reason in ['text'.toJS, null]) {
    try {
      await module.reject(reason).toDart;
    } on NullRejectionException catch (error) {
      print('null, and not undefined: ${!error.isUndefined}');
    } catch (error) {
      print(error);
    }
  }
  final called = Completer<String>();
  module.later(((String text) => called.complete(text)).toJS);
  print(await called.future);
}
