void log(String text) => print('developer.dart: $text');
