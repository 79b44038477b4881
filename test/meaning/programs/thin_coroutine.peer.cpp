long total(long);
long drive(long n) { return total(n) + total(1); }
