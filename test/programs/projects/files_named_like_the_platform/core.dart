int max(int a, int b) => -1;
