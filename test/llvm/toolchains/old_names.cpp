#include "shapes.hpp"
static Registrar second("b");
std::vector<std::string> &names() { static std::vector<std::string> all; return all; }
Registrar::Registrar(const char *name) { names().push_back(name); }
long sum_old(Wide *w) { return w->tag + (long)w->big + w->after; }
