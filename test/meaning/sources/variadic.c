int report(const char *, ...);
void say(int n) { report("%d", n); }
