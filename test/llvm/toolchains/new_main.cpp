#include "shapes.hpp"
#include <cstdio>
static Registrar fourth("d");
int main() {
  for (auto &n : names()) printf("%s ", n.c_str());
  printf("%g %g %d\n", square(2)->area(), circle(1)->area(), new_half(5));
  try { new_half(200); } catch (const Failure &f) { printf("%s %d\n", f.what(), f.code); }
  Wide w{1, 20, 300};
  printf("%d %ld\n", shared_count(), sum_old(&w));
}
