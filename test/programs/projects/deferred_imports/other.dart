import 'shapes.dart' deferred as p;

int countElsewhere() => p.count;
