#include "shapes.hpp"
static Registrar first("a");
struct Square : Shape { double s; Square(double s) : s(s) {} double area() const override { return s * s; } };
std::unique_ptr<Shape> square(double side) { return std::make_unique<Square>(side); }
int old_half(int n) {
  Box<int> box{n};
  std::string word = "old";
  shared_count()++;
  if (n > 100) throw Failure(n);
  return box.twice() + word.size();
}
