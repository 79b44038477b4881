#include "shapes.hpp"
static Registrar third("c");
struct Circle : Shape { double r; Circle(double r) : r(r) {} double area() const override { return 3 * r * r; } };
std::unique_ptr<Shape> circle(double radius) { return std::make_unique<Circle>(radius); }
int new_half(int n) {
  Box<int> box{n};
  Box<std::string> text{"ab"};
  shared_count()++;
  return box.twice() + text.twice().size() + old_half(n);
}
