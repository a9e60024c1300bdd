/// The collections whose `toString` is under way, outermost first.
final List<Object> _beingDescribed = [];

/// A collection that is met again inside itself shows as an ellipsis.
String _describeCollection(
  Object collection,
  String open,
  String close,
  String contents(),
) {
  for (var i = 0; i < _listLength(_beingDescribed); i++) {
    if (identical(_listGet(_beingDescribed, i), collection)) {
      return '$open...$close';
    }
  }
  _listPush(_beingDescribed, collection);
  try {
    return open + contents() + close;
  } finally {
    _listPop(_beingDescribed);
  }
}

String _join(Iterable<Object?> objects, String separator) {
  var text = '';
  var lead = '';
  for (final object in objects) {
    text += '$lead$object';
    lead = separator;
  }
  return text;
}

/// About a line of elements: the first three or more, and the last two. Past a
/// hundred elements it stops looking, and shows only the first that fit.
String _abbreviate(Iterator<Object?> elements) {
  const lineWidth = 80;
  const leastHead = 3;
  const tailLength = 2;
  const mostVisited = 100;
  const ellipsis = '...';

  final head = <String>[];
  var width = 0;
  while (width < lineWidth || head.length < leastHead) {
    if (!elements.moveNext()) return _join(head, ', ');
    final text = '${_elementOf(elements)}';
    _listPush(head, text);
    width += _widthInList(text);
  }

  // Those of the rest that are left out are never turned into text.
  final rest = <Object?>[];
  while (head.length + rest.length <= mostVisited && elements.moveNext()) {
    _listPush(rest, _elementOf(elements));
  }
  final count = head.length + rest.length;
  final hasEnd = count <= mostVisited;

  final tail = <String>[];
  for (var i = rest.length - tailLength; hasEnd && i < rest.length; i++) {
    if (i < 0) continue;
    final text = '${rest[i]}';
    _listPush(tail, text);
    width += _widthInList(text);
  }
  while (hasEnd && tail.length < tailLength && head.length > leastHead) {
    _listInsert(tail, 0, _listPop(head));
  }

  final fits = width <= lineWidth || head.length == leastHead;
  if (!fits || head.length + tail.length < count) {
    width += _widthInList(ellipsis);
    while (width > lineWidth && head.length > (hasEnd ? leastHead : 0)) {
      width -= _widthInList(_listPop(head));
    }
    _listPush(head, ellipsis);
  }
  return _join(head + tail, ', ');
}

int _widthInList(String text) => text.length + ', '.length;
