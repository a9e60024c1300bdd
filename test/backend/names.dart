// Names and strings that mean something to JavaScript, or to the runtime.
class Math {
  final int constructor, __proto__, $type, prototype;
  Math(this.constructor, this.__proto__, this.$type, this.prototype);
  int valueOf() => constructor + __proto__ + $type + prototype;
}

class Array<function> {
  final function let;
  Array(this.let);
  String constructor({int toLocaleString = 1, int $flags = 2}) => '$toLocaleString ${$flags}';
  String get $identity => 'identity';
}

class RuntimeType {}

class Base {
  final value = 'base';
}

class Derived extends Base {
  final value = 'derived';
  String get both => '${super.value} $value';
}

var undefined = 1, NaN = 2, console = 3, process = 4;

int isSubtype(int arguments, int eval) => arguments - eval;

int thrown(int typeof, int $toString) {
  final delete = typeof * 2, Infinity = $toString;
  return delete + delete + Infinity + Infinity + (1 / 0).sign.toInt();
}

@pragma('reifold:never-inline')
Object? hide(Object? value) => value;

void main() {
  print(Math(1, 2, 3, 4).valueOf());
  final Object array = Array<List<RuntimeType>>([]);
  print([array.runtimeType, hide(array) is Array<List<Object>>, hide([1]) is List, hide(1.5) is int]);
  dynamic loose = array;
  print([loose.constructor(), loose.constructor($flags: 5), loose.$identity]);
  String named({String constructor = 'c', String hasOwnProperty = 'h', String $x = 'x'}) =>
      constructor + hasOwnProperty + $x;
  final typed = hide(named) as String Function({String hasOwnProperty});
  print([typed(), typed(hasOwnProperty: 'H'), (hide(named) as dynamic)($x: 'X', constructor: 'C')]);
  print(Derived().both);
  print(isSubtype(undefined++ + NaN++, console++ + process++) + thrown(undefined, NaN));
  print('</script><!-- `\${1}` \u2028\ud800\x00 é %s'.codeUnits.length);
  try {
    hide(RuntimeType()) as Base;
  } on TypeError catch (error) {
    print('$error'.contains("type 'RuntimeType' is not a subtype of type 'Base'"));
  }
}
