// The queues and LinkedList.
import 'dart:collection';

import 'support/show.dart';

final class Item extends LinkedListEntry<Item> {
  final int id;
  Item(this.id);
  String toString() => '$id';
}

class Named {
  final String name;
  Named(this.name);
  String toString() => name;
}

final class Mixed extends Named with LinkedListEntry<Mixed> {
  Mixed(super.name);
}

void exercise(String name, Queue<num> Function(List<int>) make) {
  final queue = make([]);
  final dice = Dice();
  for (var i = 0; i < 400; i++) {
    final choice = dice.roll(8);
    if (choice < 3) queue.addFirst(i);
    if (choice > 4) queue.addLast(i);
    if (choice == 3 && queue.isNotEmpty)
      i.isEven ? queue.removeFirst() : queue.removeLast();
    if (choice == 4) queue.remove(dice.roll(i + 1));
    if (i % 100 == 99) print(queue..retainWhere((n) => n % 3 != 0));
  }
  showEach(name, [
    () => [
      queue.length,
      queue.first,
      queue.last,
      queue.elementAt(5),
      queue.skip(3).take(2),
    ],
    () => make([1, 2, 3])
      ..removeWhere((n) => n > 1)
      ..addAll(<int>[7])
      ..add(8),
    () => make([1, 2])..clear(),
    () {
      final q = make([1, 2, 3, 4]);
      show('half', () => q..removeWhere((n) => n < 3 ? n == 2 : throw 'stop'));
      return q;
    },
    () => make([]).removeFirst(),
    () => make([]).removeLast(),
    () => make([]).last,
    () => make([1, 2]).single,
    () => make([1]).elementAt(1),
    () => make([1])..add(0.5),
    () => make([1]).cast<String>().first,
    () {
      final q = make([1, 2, 3]);
      for (final _ in q) {
        q.removeLast();
        q.removeLast();
      }
      return q;
    },
  ]);
}

void main() {
  exercise('list', ListQueue<int>.of);
  exercise('linked', DoubleLinkedQueue<int>.from);
  exercise('cast', (items) => Queue<Object>.from(items).cast<int>());

  final linked = DoubleLinkedQueue.of([1, 2, 3]);
  linked.firstEntry()!
    ..prepend(0)
    ..append(15)
    ..element = 10;
  linked.lastEntry()!.append(4);
  linked.forEachEntry((entry) {
    if (entry.element.isOdd) entry.remove();
  });
  print([
    linked,
    linked.length,
    linked.firstEntry()!.previousEntry(),
    linked.lastEntry()!.previousEntry()!.element,
  ]);
  print((DoubleLinkedQueueEntry(1)..append(2)).nextEntry()!.remove());

  final items = List.generate(5, Item.new);
  final list = LinkedList<Item>()
    ..addAll(items.take(2))
    ..addFirst(items[2]);
  items[2].insertBefore(items[3]);
  items[1].insertAfter(items[4]);
  items[0].unlink();
  showEach('entries', [
    () => [
      list,
      list.length,
      list.first,
      list.last,
      list.first.previous,
      list.first.next,
      list.last.next,
    ],
    () => [
      list.contains(items[0]),
      list.contains(items[1]),
      list.remove(items[0]),
      list.remove(items[1]),
      items[1].list,
    ],
    () => list..add(items[2]),
    () => items[0]..unlink(),
    () => list..forEach((item) => item.unlink()),
    () => [list..clear(), items[4].list],
    () => list.first,
    () => LinkedList<Mixed>()
      ..add(Mixed('b'))
      ..first.insertBefore(Mixed('a')),
  ]);
}
