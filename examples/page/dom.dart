// As much of the DOM as the chart needs. `package:web` declares all of it.
import 'dart:js_interop';

@JS()
external Document get document;

extension type Document(JSObject _) implements JSObject {
  external Element? querySelector(String selector);
  external Element createElement(String name);
}

extension type Element(JSObject _) implements JSObject {
  external String? textContent;
  external void setAttribute(String name, String value);
  external void append(Element child);
  external void replaceChildren();
}
