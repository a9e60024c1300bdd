// JavaScript calls back, and the optimizer must allow for all that it may do.
import 'dart:js_interop';
import 'dart:js_interop_unsafe';

@JS()
external T eval<T extends JSAny?>(String code);

extension type Caller(JSObject _) {
  external JSFunction callback;
  external JSAny? run([JSAny? first, JSAny? second]);
  external int get trigger;
  external ExternalDartReference<Cell<Object>> held;
}

class Cell<T> {
  T value;
  Cell(this.value);
}

@JSExport()
class Counter {
  int count = 0;
  final String $name = 'counter';
  @JSExport('add')
  int increase([int step = 1]) => count += step;
}

class Failure implements Exception {}

int calls = 0;

void attempt(Object? Function() action) {
  try {
    print(action());
  } on TypeError {
    print('TypeError');
  } on NoSuchMethodError {
    print('NoSuchMethodError');
  }
}

JSFunction tester<T>() =>
    ((ExternalDartReference<Object> it) => it.toDartObject is Cell<T>).toJS;

void main() {
  final caller = Caller(
    eval('''({
      run(...inputs) { return this.callback(...inputs); },
      get trigger() { this.callback(); return 0; },
    })'''),
  );

  // Even a getter may change a global, a field, a list and a captured local.
  final cell = Cell(1);
  final list = [1, 2, 3];
  var local = 0;
  caller.callback = () {
    calls++;
    cell.value *= 2;
    list.removeLast();
    local += 5;
  }.toJS;
  print([calls, cell.value, list.length, local]);
  caller.trigger;
  print([calls, cell.value, list.length, local]);
  try {
    if (list.length > 1) print(caller.trigger + list[1]);
  } on RangeError {
    print('RangeError');
  }

  // Arguments are checked, defaults are filled in, and further ones dropped.
  caller.callback = ((int a, [String b = 'none']) => '${a + 1} $b').toJS;
  print([caller.run(1.toJS), caller.run(1.toJS, 'b'.toJS)]);
  attempt(() => caller.run('1'.toJS));
  attempt(() => caller.run(1.toJS, null));
  attempt(() => caller.run());
  caller.callback = (() => 'dropped').toJS;
  print(caller.run(1.toJS, 2.toJS));
  caller.callback = ((JSObject self) => self.has('run')).toJSCaptureThis;
  print(caller.run());

  // An object that JavaScript holds keeps its type arguments and its checks.
  caller.held = Cell<String>('text').toExternalReference;
  final back = caller.held.toDartObject;
  print([back is Cell<String>, back is Cell<int>, back.value]);
  attempt(() => back.value = 1);
  caller['first'] = tester<String>();
  caller['second'] = tester<int>();
  print(
    eval<JSFunction>(
      '(c) => [c.first(c.held), c.second(c.held)]',
    ).callAsFunction(null, caller as JSObject),
  );
  final box = Cell<List<int>>([1]).toJSBox;
  print(box.toDart is Cell<List<num>>);

  // An exception crosses JavaScript in either direction, and stays itself.
  final failure = Failure();
  void fail() => throw failure;
  caller.callback = fail.toJS;
  try {
    caller.run();
  } on Failure catch (error) {
    print(identical(error, failure));
  }
  try {
    eval('throw { code: 7, toString() { return "seven"; } }');
  } on Failure {
    print('wrong');
  } catch (error) {
    print([(error as JSObject)['code'], error]);
  }
  caller.callback = (() => eval<JSAny?>('throw "text"')).toJS;
  print(
    eval<JSFunction>(
      '(c) => { try { c.run(); } catch (e) { return e; } }',
    ).callAsFunction(null, caller as JSObject),
  );

  final counter = Counter();
  final use = eval<JSFunction>(
    r'(c) => { c.add(); c.add(10); c.count *= 2; return c.$name + c.count; }',
  );
  print(use.callAsFunction(null, createJSInteropWrapper(counter)));
  print(counter.count);
}

extension on Caller {
  external void operator []=(String key, JSAny? value);
}
