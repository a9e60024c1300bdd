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

/// About a line of elements: at least the first three, and the last two unless
/// there are over a hundred. Those in between are never turned into text.
String _abbreviate(Iterator<Object?> elements) {
  const lineWidth = 80;
  const leastHead = 3;
  const mostVisited = 100;
  const ellipsis = '...';

  final head = <String>[];
  var width = 0;
  while (width < lineWidth || head.length < leastHead) {
    if (!elements.moveNext()) return _join(head, ', ');
    final text = '${elements.current}';
    _listPush(head, text);
    width += _widthInList(text);
  }

  final rest = <Object?>[];
  while (head.length + rest.length <= mostVisited && elements.moveNext()) {
    _listPush(rest, elements.current);
  }
  final count = head.length + rest.length;

  var tail = '';
  var shownInTail = 0;
  if (count <= mostVisited) {
    final texts = [
      for (var i = rest.length < 2 ? 0 : rest.length - 2; i < rest.length; i++)
        '${rest[i]}',
    ];
    while (texts.length < 2 && head.length > leastHead) {
      _listInsert(texts, 0, _listPop(head));
      width -= _widthInList(texts[0]);
    }
    for (final text in texts) {
      tail += ', $text';
    }
    shownInTail = texts.length;
  }

  width += tail.length;
  final fits = width <= lineWidth || head.length == leastHead;
  if (fits && head.length + shownInTail == count) {
    return _join(head, ', ') + tail;
  }
  width += _widthInList(ellipsis);
  while (width > lineWidth && head.length > leastHead) {
    width -= _widthInList(_listPop(head));
  }
  return '${_join(head, ', ')}, $ellipsis$tail';
}

int _widthInList(String text) => text.length + ', '.length;
