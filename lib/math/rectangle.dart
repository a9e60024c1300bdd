/// A rectangle along the axes, edges included. `y` grows downward.
abstract class _RectangleBase<T extends num> {
  const _RectangleBase();

  T get left;
  T get top;
  T get width;
  T get height;

  T get right => (left + width) as T;
  T get bottom => (top + height) as T;

  Point<T> get topLeft => Point<T>(left, top);
  Point<T> get topRight => Point<T>(right, top);
  Point<T> get bottomLeft => Point<T>(left, bottom);
  Point<T> get bottomRight => Point<T>(right, bottom);

  bool containsPoint(Point<num> another) =>
      left <= another.x &&
      another.x <= right &&
      top <= another.y &&
      another.y <= bottom;

  bool containsRectangle(Rectangle<num> another) =>
      left <= another.left &&
      another.right <= right &&
      top <= another.top &&
      another.bottom <= bottom;

  bool intersects(Rectangle<num> other) =>
      left <= other.right &&
      other.left <= right &&
      top <= other.bottom &&
      other.top <= bottom;

  Rectangle<T>? intersection(Rectangle<T> other) => intersects(other)
      ? _rectangleOfEdges<T>(
          max(left, other.left),
          max(top, other.top),
          min(right, other.right),
          min(bottom, other.bottom),
        )
      : null;

  Rectangle<T> boundingBox(Rectangle<T> other) => _rectangleOfEdges<T>(
    min(left, other.left),
    min(top, other.top),
    max(right, other.right),
    max(bottom, other.bottom),
  );

  bool operator ==(Object other) =>
      other is Rectangle &&
      left == other.left &&
      top == other.top &&
      right == other.right &&
      bottom == other.bottom;

  int get hashCode => Object.hash(left, top, right, bottom);

  String toString() => 'Rectangle ($left, $top) $width x $height';
}

/// A rectangle that never changes. A negative width or height counts as zero.
class Rectangle<T extends num> extends _RectangleBase<T> {
  final T left;
  final T top;
  final T width;
  final T height;

  const Rectangle(this.left, this.top, T width, T height)
    : width = width < 0 ? 0 as T : (width + 0) as T,
      height = height < 0 ? 0 as T : (height + 0) as T;

  factory Rectangle.fromPoints(Point<T> a, Point<T> b) => _rectangleOfEdges<T>(
    min(a.x, b.x),
    min(a.y, b.y),
    max(a.x, b.x),
    max(a.y, b.y),
  );
}

/// A rectangle that can be moved and resized.
class MutableRectangle<T extends num> extends _RectangleBase<T>
    implements Rectangle<T> {
  T left;
  T top;
  T _width;
  T _height;

  MutableRectangle(this.left, this.top, T width, T height)
    : _width = _atLeastZero<T>(width),
      _height = _atLeastZero<T>(height);

  factory MutableRectangle.fromPoints(Point<T> a, Point<T> b) {
    final box = Rectangle<T>.fromPoints(a, b);
    return MutableRectangle<T>(box.left, box.top, box.width, box.height);
  }

  T get width => _width;

  set width(T width) {
    _width = _atLeastZero<T>(width);
  }

  T get height => _height;

  set height(T height) {
    _height = _atLeastZero<T>(height);
  }
}

Rectangle<T> _rectangleOfEdges<T extends num>(
  T left,
  T top,
  T right,
  T bottom,
) => Rectangle<T>(left, top, (right - left) as T, (bottom - top) as T);

T _atLeastZero<T extends num>(T size) => size < 0 ? 0 as T : size;
